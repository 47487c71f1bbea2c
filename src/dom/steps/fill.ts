// Gives one field a value as a visitor would: with or without a form, and in a cell that is edited on a click.

import { fold } from "../../core/phrases.ts";
import type { KEYS, Step } from "../../core/steps.ts";
import { isRespelling } from "../../text/forms/respelling.ts";
import { kindOf } from "../../text/forms/widgets.ts";
import type { Offer } from "../actions/offer.ts";
import { isSecret, valueIn } from "../actions/view.ts";
import { notAChoice, quote } from "../forms/choices.ts";
import { isTag } from "../forms/elements.ts";
import { formOf } from "../forms/find.ts";
import { liveMarkup, readLiveForm } from "../forms/read.ts";
import { nextTask } from "../forms/timing.ts";
import {
  asText,
  type LiveField,
  needsOperating,
  parseValue,
  readValue,
  shownValue,
  type Value,
  writeValue,
} from "../forms/values.ts";
import { isTextBox } from "../forms/widgets/shown.ts";
import { act } from "../gate/cause.ts";
import { click, commitValue, dispatch, focus, press, pressKey, typeInto } from "../press.ts";
import { isTicked, nameOf } from "../tree/names.ts";
import { lineOf, type Part, partsUnder, textOf } from "../tree/part.ts";
import { partOf } from "../tree/screen.ts";
import { until } from "../until.ts";
import { Stop } from "./step.ts";

/** How long a cell has to become a field after a click, and then after a double click. */
const EDITOR_MS = { click: 1200, doubleClick: 2000 };
const SUGGESTION_MS = { plain: 150, menu: 2500 };
/** How many wrappers may stand between a field with no form and the rest of its widget. */
const HOLDER_LEVELS = 4;
const MAX_OPTION_CHARS = 120;

/** As its form's tool knows it, with its choices and the control behind it. */
export function fieldOf(part: Part): LiveField {
  const { element } = part;
  const holder =
    formOf(element) ??
    lineOf(part)
      .slice(0, HOLDER_LEVELS + 1)
      .at(-1)?.element ??
    element;
  const isOwn = ({ control, backing }: LiveField) => control.contains(element) || backing === element;
  const alone = { type: "text", ...part.field, key: "", label: nameOf(part), control: element, required: false };
  return readLiveForm(holder).fields.find(isOwn) ?? alone;
}

/** The text that a step leaves in a field which holds `before`. */
export function textAfter({ with: text = "", replace, append }: Step, before: string, isMultiline: boolean): string {
  if (append)
    return before + (isMultiline && before && !before.endsWith("\n") && !text.startsWith("\n") ? "\n" : "") + text;
  if (replace === undefined) return text;
  const [start = "", ...rest] = before.split(replace);
  if (rest.length === 1 && replace) return start + text + rest[0];
  throw new Stop(`The field holds ${quote(replace)} ${rest.length} times. Give words that stand there once.`);
}

function focusedField(near: Element): Part | undefined {
  let focused = near.ownerDocument.activeElement;
  while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  const part = focused && kindOf(liveMarkup, focused) ? partOf(focused) : undefined;
  return part?.use === "field" ? part : undefined;
}

const isOver = ({ box: a }: Part, { box: b }: Part) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** Clicks a cell, and gives the field that it turns into. */
async function openEditor(cell: Part): Promise<Part> {
  const earlier = focusedField(cell.element)?.element;
  const holder = cell.parent?.element ?? cell.element;
  function editor(): Part | undefined {
    const focused = focusedField(cell.element);
    if (focused && (focused.element !== earlier || isOver(focused, cell))) return focused;
    const own = partOf(cell.element.isConnected ? cell.element : holder);
    return own && partsUnder(own).find(({ use }) => use === "field");
  }
  if (!editor()) press(cell.element);
  if (!(await until(() => !!editor(), EDITOR_MS.click)))
    dispatch(cell.element, new MouseEvent("dblclick", { bubbles: true, composed: true, detail: 2 }));
  await until(() => !!editor(), EDITOR_MS.doubleClick);
  const found = editor();
  if (!found) throw new Stop("That is no field, and a click on it opened none.");
  return found;
}

/** Presses the suggestion that typing has brought up, if one is the very text. Else it returns those that there are. */
async function takeSuggestion(box: Element, text: string, isMenu: boolean, before: Offer, look: () => Promise<Offer>) {
  const wasFloating = new Set(
    before.parts.flatMap(({ isFloating, element }) => (isFloating && element.contains(box) ? [element] : [])),
  );
  const known = new Set(
    before.layers.length > 0 && box.getAttribute("aria-expanded") === "true"
      ? []
      : before.parts.map(({ element }) => element),
  );
  const isOffered = (part: Part) =>
    lineOf(part).some(
      (at) =>
        (at.isFloating || at.role === "listbox") &&
        !wasFloating.has(at.element) &&
        !at.element.contains(box) &&
        (isMenu || !known.has(at.element)),
    );
  const deadline = performance.now() + SUGGESTION_MS[isMenu ? "menu" : "plain"];
  for (;;) {
    await until(() => false, SUGGESTION_MS.plain);
    const now = await look();
    const isOption = (part: Part) =>
      part.role === "option" ||
      (!!part.use && (!known.has(part.element) || now.layers.some((layer) => lineOf(part).includes(layer))));
    const options = now.parts.filter((part) => isOption(part) && !part.isDisabled && isOffered(part));
    const isIt = (part: Part) => partsUnder(part).some((inner) => fold(textOf(inner, MAX_OPTION_CHARS)) === fold(text));
    const chosen = options.find((part) => fold(nameOf(part)) === fold(text)) ?? options.find(isIt);
    if (chosen && (isMenu || chosen.role === "option")) return void press(chosen.element);
    if (performance.now() > deadline) return options.map(nameOf);
  }
}

export async function writeIn(field: LiveField, value: Value): Promise<void> {
  if (needsOperating(field)) {
    const outcome = await (await import("../forms/widgets/operate.ts")).operate(field, value);
    if (outcome !== true) throw new Stop(outcome || "This field could not be worked. Try pressing it.");
    return;
  }
  const clicked = new Set<string>();
  while (`${readValue(field)}` !== `${value}` && writeValue(field, value, clicked)) await nextTask();
}

export interface Filling {
  /** Hears of the value just before it goes in. */
  onChange(field: LiveField, value: Value): void;
  look(): Promise<Offer>;
}

export interface Filled {
  element: Element;
  /** Leaves the field, and throws a Stop if the page then does not hold the value. A key takes its place. */
  leave(): Promise<void>;
}

export async function fillPart(named: Part, step: Step, before: Offer, { onChange, look }: Filling): Promise<Filled> {
  const part = named.use === "field" || named.use === "tick" ? named : await openEditor(named);
  const { element } = part;
  if (isSecret(part)) throw new Stop("This field is left to the visitor.");
  const field = fieldOf(part);
  const isSet = { element, leave: async () => {} };
  if (part.use === "tick" && /^(true|false)$/.test(step.with ?? "")) {
    if (`${isTicked(part)}` === step.with) return isSet;
    onChange({ ...field, choices: undefined, type: "checkbox", label: nameOf(part) }, step.with === "true");
    isTag(element, "input") ? click(element) : press(element);
    return isSet;
  }
  if (Reflect.get(element, "readOnly") && !field.widget) throw new Stop("This field is read-only.");
  const text = textAfter(step, valueIn(part, field.label), field.type === "textarea");
  const isTyped =
    (isTextBox(element) &&
      !field.backing &&
      !/^(segments|slider)$/.test(field.widget ?? "") &&
      !(field.widget === "picker" && /^\d{4}-|^\d\d:\d\d$/.test(text))) ||
    (!field.widget && element.matches("textarea,input:not([type=checkbox i],[type=radio i])"));
  const parsed =
    isTyped && field.widget
      ? { value: text }
      : parseValue(field, field.multiple && !parseIsChoice(field, text) ? text.split(/\s*,\s*/) : text);
  if ("problem" in parsed) throw new Stop(parsed.problem);
  onChange(field, parsed.value);
  if (!isTyped) {
    await writeIn(field, parsed.value);
    return isSet;
  }

  const isMenu = field.widget === "menu" || element.matches("[aria-autocomplete],[aria-haspopup]");
  isMenu && !element.matches(":focus") ? press(element) : focus(element);
  typeInto(element, `${parsed.value}`);
  // Older scripts wait for a key before they suggest or filter.
  pressKey(element, "Unidentified");
  const others = isTextBox(element) && text ? await takeSuggestion(element, text, isMenu, before, look) : [];
  return {
    element,
    async leave() {
      if (!element.isConnected) return;
      const holder = lineOf(part).slice(0, HOLDER_LEVELS).at(-1)?.element ?? element.parentElement;
      commitValue(element);
      blur(element);
      await nextTask();
      const held = asText(shownValue({ ...field, widget: undefined }));
      const isKept =
        !others ||
        !element.isConnected ||
        held === parsed.value ||
        isRespelling(text, held) ||
        fold(holder?.textContent ?? "").includes(fold(text));
      if (
        isKept ||
        (held &&
          /\d/.test(text) &&
          /\d/.test(held) &&
          field.type !== "textarea" &&
          !held.includes("\n") &&
          held.length >= text.length)
      )
        return;
      throw new Stop(
        others.length > 0 ? notAChoice(others, text) : `The page refused this value. The field holds ${quote(held)}.`,
      );
    },
  };
}

const parseIsChoice = (field: LiveField, text: string) => !!field.choices && "value" in parseValue(field, text);

function blur(element: Element): void {
  act();
  const isHeard = element.matches(":focus") && element.ownerDocument.hasFocus();
  (element as HTMLElement).blur();
  if (isHeard) return;
  dispatch(element, new FocusEvent("blur", { composed: true }));
  dispatch(element, new FocusEvent("focusout", { bubbles: true, composed: true }));
}

/** With what the browser does for a real key, unless the page takes it. */
export function pressKeyIn(element: Element, key: (typeof KEYS)[number]): void {
  if (!pressKey(element, key) || (key !== "Enter" && key !== "Tab")) return;
  commitValue(element);
  if (key === "Tab") blur(element);
  const form = key === "Enter" && isTag(element, "input") ? element.form : null;
  const button = form && readLiveForm(form).submitter;
  act();
  if (button) click(button as HTMLElement);
  else if (form) HTMLFormElement.prototype.requestSubmit.call(form);
}

export function attachFile({ element }: Part, { name = "", base64 = "" }: Step): void {
  const bytes = Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));
  const extension = name.split(".").at(-1)?.toLowerCase() ?? "";
  const type = /^(png|gif|webp|jpe?g)$/.test(extension)
    ? `image/${extension.replace("jpg", "jpeg")}`
    : { pdf: "application/pdf", txt: "text/plain", csv: "text/csv" }[extension];
  const transfer = new DataTransfer();
  transfer.items.add(new File([bytes], name, { type }));
  (element as HTMLInputElement).files = transfer.files;
  dispatch(element, new Event("input", { bubbles: true, composed: true }));
  commitValue(element);
}
