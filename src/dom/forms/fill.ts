import { ToolError } from "../../core/errors.ts";
import { shorten } from "../../core/shorten.ts";
import type { Field } from "../../text/forms/fields.ts";
import { builtIn, isNativeControl, rootOf } from "./elements.ts";
import { type LiveForm, readLiveForm } from "./read.ts";
import { holdsSecret } from "./rules.ts";
import { nextTask, sleep } from "./timing.ts";
import { pageValue, parseValue, quote, readValue, type Value, writeValue } from "./values.ts";

/** How long the page gets to take values back, validate them, or try to submit. */
const REACTION_MS = 250;

export interface Report {
  filled: string[];
  invalid: { field: string; message: string }[];
  /** What fields hold that the page respelled, as a phone mask does. */
  reformatted?: Record<string, string>;
  /** Fields that held other text. */
  overwritten?: string[];
}

const isSame = (a: Value, b: Value) => JSON.stringify(a) === JSON.stringify(b);
const essence = (value: Value) => `${value}`.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** The form as it is now, which may not be as it was when its tool was listed. */
export function currentForm(element: Element): LiveForm {
  const form = builtIn(element, "isConnected") ? readLiveForm(element) : undefined;
  if (form && form.fields.length > 0 && !holdsSecret(form)) return form;
  throw new ToolError("unavailable", "This form has left the page, or can no longer be filled. List the tools again.");
}

/** What the form's own validation says. Unlike `checkValidity`, this fires no event. */
function complaintAbout(field: Field<Element>): string | undefined {
  const { control, required } = field;
  const value = readValue(field);
  if (required && (value === false || (value !== true && value.length === 0))) return "Required, and still empty.";
  const message = Reflect.get(control, "validationMessage");
  if (message && typeof message === "string")
    return [message, control.matches("[pattern]") ? control.getAttribute("title") : ""].join(" ");
  // Browsers check `minlength` only against what a person typed.
  const least = isNativeControl(control) && "minLength" in control ? control.minLength : 0;
  if (typeof value === "string" && value && value.length < least) return `Takes at least ${least} characters.`;
  if (control.getAttribute("aria-invalid") !== "true") return undefined;
  const ids = (control.getAttribute("aria-errormessage") ?? control.getAttribute("aria-describedby") ?? "").split(
    /\s+/,
  );
  return (
    ids
      .map((id) => rootOf(control).getElementById(id)?.textContent ?? "")
      .join(" ")
      .trim() || "The page marks it as invalid."
  );
}

/**
 * Puts the values into the form and reads them back. `restored` holds values to put back into fields that `values`
 * leaves out. Returns the report, the keys of the fields that did not take their value, and the form as it ended.
 */
export async function fill(
  element: Element,
  values: Map<string, unknown>,
  { signal, restored, event }: { signal: AbortSignal; restored?: Map<string, Value>; event?: string },
) {
  let form = currentForm(element);
  const fieldOf = (key: string) => form.fields.find((field) => field.key === key);
  const before = new Map(form.fields.map((field) => [field.key, readValue(field)]));
  const wanted = new Map<string, Value>();
  const problems = new Map<string, string>();

  /** Each change may redraw the form, or change the choices of the next field. */
  async function redrawn(): Promise<void> {
    await nextTask();
    signal.throwIfAborted();
    if (builtIn(form.element, "isConnected")) form = readLiveForm(form.element);
  }

  async function write(key: string, value: Value): Promise<void> {
    const clicked = new Set<string>();
    for (
      let field = fieldOf(key), goesOn = true;
      field && goesOn && !isSame(readValue(field), value);
      field = fieldOf(key)
    ) {
      goesOn = writeValue(field, value, clicked);
      await redrawn();
    }
  }

  async function enter(keys: string[]): Promise<void> {
    const detail: [string, unknown][] = [];
    for (const key of keys) {
      const field = fieldOf(key);
      const parsed = field ? parseValue(field, values.get(key)) : { problem: "The page has removed this field." };
      if ("problem" in parsed) problems.set(key, parsed.problem);
      else {
        problems.delete(key);
        wanted.set(key, parsed.value);
        if (event && field) detail.push([key, pageValue(field, parsed.value)]);
        else await write(key, parsed.value);
      }
    }
    if (event && detail.length > 0) {
      const carrier = new CustomEvent(event, {
        detail: Object.fromEntries(detail),
        bubbles: true,
        composed: true,
      });
      EventTarget.prototype.dispatchEvent.call(form.element, carrier);
    }
    await sleep(REACTION_MS, signal);
    await redrawn();
  }

  for (const [key, value] of restored ?? []) if (!values.has(key)) await write(key, value);
  const keys = form.fields.map(({ key }) => key).filter((key) => values.has(key));
  await enter(keys);
  // A list of cities may arrive only after the country is chosen.
  const late = keys.filter((key) => {
    const field = problems.has(key) && fieldOf(key);
    return field && "value" in parseValue(field, values.get(key));
  });
  if (late.length > 0) await enter(late);

  const report: Report = { filled: [], invalid: [] };
  for (const [key, value] of wanted) {
    const field = fieldOf(key);
    const held = field && readValue(field);
    const earlier = before.get(key);
    const isRespelled = typeof held === "string" && essence(held) !== "" && essence(held) === essence(value);
    if (held === undefined || !field?.control.isConnected) problems.set(key, "The page has removed this field.");
    else if (isSame(held, value) || isRespelled) {
      report.filled.push(key);
      if (!isSame(held, value)) report.reformatted = { ...report.reformatted, [key]: shorten(`${held}`, 100) };
      const isText = /^(text|textarea|email|tel|url)$/.test(field.type);
      if (isText && earlier && !`${value}`.startsWith(`${earlier}`.trimEnd()))
        report.overwritten = [...(report.overwritten ?? []), key];
    } else problems.set(key, `The page refused this value. The field holds ${quote(pageValue(field, held) ?? "")}.`);
  }
  const refused = [...problems.keys()];
  for (const field of form.fields) {
    const complaint = problems.has(field.key) ? undefined : complaintAbout(field);
    if (complaint) problems.set(field.key, shorten(complaint, 200));
  }
  report.invalid = [...problems].map(([field, message]) => ({ field, message }));
  return { report, refused, before, form };
}
