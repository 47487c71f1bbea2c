// What stands between a form and being sent.
import { shorten } from "../../core/shorten.ts";
import { isRequired, isTrap, keyOf, labelOf } from "../../text/forms/fields.ts";
import { lineage } from "../../text/forms/markup.ts";
import { isNativeControl, matches, rootOf, selectAll } from "./elements.ts";
import { type LiveForm, liveMarkup } from "./read.ts";
import { FIELDS } from "./roots.ts";
import { isEmpty, type LiveField, readValue } from "./values.ts";
import { isDrawn, isSeen } from "./visibility.ts";

export interface FieldNote {
  field: string;
  message: string;
}

const MAX_COMPLAINT_CHARS = 200;
/** How many wrappers may stand between a field and its message. */
const MESSAGE_LEVELS = 6;
const ERROR = "[role=alert],[class*=error i],[class*=invalid i],[class*=not-valid],[class*=danger]";
const CAPTCHA = "[class*=captcha i],[class*=turnstile],iframe[src*=captcha]";

/** What the page itself says against a field, as a server does after a submit. */
export function pageComplaint({ control, label }: LiveField, form: Element): string | undefined {
  const isMarked = control.getAttribute("aria-invalid") === "true";
  const ids = (control.getAttribute("aria-errormessage") ?? control.getAttribute("aria-describedby") ?? "").split(
    /\s+/,
  );
  const described = ids
    .map((id) => rootOf(control).getElementById(id)?.textContent ?? "")
    .join(" ")
    .trim();
  if (isMarked && described) return shorten(described, MAX_COMPLAINT_CHARS);
  for (const at of lineage(liveMarkup, control, form).slice(1, MESSAGE_LEVELS)) {
    if (selectAll(at, FIELDS).some((other) => other !== control && !control.contains(other) && isSeen(other, at)))
      break;
    const messages = selectAll(at, ERROR).filter(
      (part) => !part.contains(control) && !matches(part, "label:not(.error),fieldset") && isSeen(part),
    );
    const text = messages.map((part) => part.innerText.trim()).find((words) => /\p{L}/u.test(words) && words !== label);
    if (text) return shorten(text, MAX_COMPLAINT_CHARS);
  }
  return isMarked ? "The page marks it as invalid." : undefined;
}

/** What the browser's validation says. Unlike `checkValidity`, this fires no event. */
export function browserComplaint(field: LiveField): string | undefined {
  const { control, backing, required } = field;
  const value = readValue(field);
  if (required && isEmpty(value)) return "Required, and still empty.";
  const message = [control, backing].map((at) => at && Reflect.get(at, "validationMessage")).find(Boolean);
  if (typeof message === "string")
    return shorten(
      `${message} ${control.matches("[pattern]") ? (control.getAttribute("title") ?? "") : ""}`,
      MAX_COMPLAINT_CHARS,
    );
  // Browsers check `minlength` only against what a person typed.
  const least = isNativeControl(control) && "minLength" in control ? control.minLength : 0;
  return typeof value === "string" && value && value.length < least ? `Takes at least ${least} characters.` : undefined;
}

export function complaintsAbout(
  { fields, element }: LiveForm,
  judge: (field: LiveField, form: Element) => string | undefined,
): FieldNote[] {
  return fields.flatMap((field) => {
    const message = judge(field, element);
    return message ? { field: field.key, message } : [];
  });
}

/** What the form needs and no tool can give: a password, a file, a captcha, or a required control that only a script fills. */
export function beyondTools({ element, controls, fields, secrets }: LiveForm): string[] {
  const own = new Set(
    fields.flatMap(({ control, choices = [] }) => [control, ...choices.map((choice) => choice.element)]),
  );
  const keys = controls.flatMap((control) => {
    const { element: part, type } = control;
    if (own.has(part) || Reflect.get(part, "value") || part.matches(":disabled") || type === "hidden") return [];
    const label = labelOf(liveMarkup, control, element);
    const isShown = liveMarkup.isShown(part, element);
    const isThere = isShown || (!!part.parentElement && isDrawn(part.parentElement));
    const isTest = isShown && isTrap(`${part.getAttribute("name")} ${label}`);
    if (!isTest && !(isThere && (type === "file" || isRequired(liveMarkup, control)))) return [];
    return keyOf(liveMarkup, control, label);
  });
  for (const part of secrets.filter((secret) => liveMarkup.isShown(secret, element))) {
    const control = { element: part, type: "password" };
    keys.push(keyOf(liveMarkup, control, labelOf(liveMarkup, control, element)));
  }
  const hasCaptcha = selectAll(element, CAPTCHA).some((part) => isSeen(part, element));
  return hasCaptcha && !keys.some((key) => /captcha/i.test(key)) ? [...keys, "captcha"] : keys;
}
