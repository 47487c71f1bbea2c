// What a control is called, and what state it is in.
import { computeAccessibleName } from "dom-accessibility-api";
import { shorten } from "../../core/shorten.ts";
import { labelOf } from "../../text/forms/fields.ts";
import { wordsOf } from "../../text/forms/markup.ts";
import { attributeOf, documentOf, matches, selectAll } from "../forms/elements.ts";
import { liveMarkup } from "../forms/read.ts";
import { isPopup, lineOf, type Part, partsUnder, textOf, tidy } from "./part.ts";
import { partOf } from "./screen.ts";

const MAX_LABEL_CHARS = 80;
/** How libraries of tooltips keep an element's title. */
const HINTS = ["title", "data-tooltip-content", "data-tooltip", "data-original-title", "data-bs-title", "data-tip"];
/** Font Awesome, Bootstrap, Octicons, Lucide, Material Design and Tabler name the icon in a class. */
const ICON_CLASS = /(?:^|\s)(?:fa|bi|octicon|lucide|mdi|ti|dashicons|icon)-(?!solid|regular|fw|lg|sm|only)([a-z-]+)/;
/** What applications call the states of a row that ARIA has no word for. */
const STATE_CLASS = /(?:^|[\s_-])(unread|selected|flagged|starred|pinned|completed|overdue)(?=$|\s)/gi;

const FIELD_CLASS = /title|subject|search/i;
const LABEL_LEVELS = 8;

const names = new WeakMap<Part, string>();
const isWorded = (text: string) => /[\p{L}\p{N}]/u.test(text);

function iconName(control: Element): string {
  const found = [control, ...selectAll(control, "*")].map(
    (part) =>
      (part !== control &&
        ["aria-label", "alt", "title", "data-icon"].map((name) => attributeOf(part, name)).find(Boolean)) ||
      (matches(part, "svg title") && part.textContent) ||
      wordsOf(ICON_CLASS.exec(attributeOf(part, "class") ?? "")?.[1] ?? "") ||
      // MUI's icons, in development.
      wordsOf(/^(\w+)Icon$/.exec(attributeOf(part, "data-testid") ?? "")?.[1] ?? ""),
  );
  return found.find(Boolean) || "";
}

/** `labels` searches the whole page each time, so it is asked only where there can be one. */
function mayHaveLabel({ element, parent }: Part): boolean {
  const id = attributeOf(element, "id");
  return (
    (!!id && documentOf(element).getElementsByTagName("label").length > 0) ||
    !!(parent?.element ?? element).closest("label")
  );
}

function givenName(part: Part): string {
  const { element } = part;
  const isNamedElsewhere =
    element.hasAttribute("aria-labelledby") || (matches(element, "button,input") && mayHaveLabel(part));
  return tidy(isNamedElsewhere ? computeAccessibleName(element) : (attributeOf(element, "aria-label") ?? ""));
}

/** The label or legend before a field that is the first in its box, as where the label points at a hidden twin. */
function labelOver(field: Part): string {
  for (const box of lineOf(field).slice(1, LABEL_LEVELS)) {
    const parts = partsUnder(box);
    const before = parts.slice(0, parts.indexOf(field));
    if (before.some(({ use }) => use === "field")) break;
    const label = before.findLast(({ element }) => matches(element, "label,legend"));
    if (label) return textOf(label, MAX_LABEL_CHARS, isPopup);
  }
  return "";
}

function findName(part: Part): string {
  const { element, use, field } = part;
  // A scripted menu that stands in no form, and has no label, is a button with words of its own.
  const isButtonLike = field?.widget === "menu" && !matches(element, "input,form *") && !givenName(part);
  const seen =
    use === "field" && !isButtonLike ? "" : textOf(part, MAX_LABEL_CHARS, (inner) => inner.isUnseen || isPopup(inner));
  const worded = isWorded(seen) ? seen : "";
  const isInRow = () => lineOf(part).some(({ role }) => role === "row" || role === "listitem");
  const asField = () => labelOf(liveMarkup, { element, type: "checkbox", ...field }, documentOf(element).body);
  // A field is called as its form's tool calls it.
  if (use === "field" && !worded)
    return (
      asField() ||
      labelOver(part) ||
      attributeOf(element, "name") ||
      (FIELD_CLASS.exec(attributeOf(element, "class") ?? "")?.[0] ?? "")
    );
  const given = givenName(part);
  // The visitor goes by the words on it, whatever its markup calls it.
  const isOtherWords = given && worded && !wordsOf(given).includes(wordsOf(worded));
  if (given || worded) return isOtherWords ? `${worded} (${given})` : given || worded;
  const hint = HINTS.map((name) => attributeOf(element, name)).find(Boolean);
  if (use === "tick") return hint || (!isInRow() && asField()) || "Select";
  const spoken = textOf(part, MAX_LABEL_CHARS, isPopup);
  const native = matches(element, "input") ? computeAccessibleName(element) : "";
  return native || (isWorded(spoken) && spoken) || hint || iconName(element) || spoken;
}

/** Empty where the page gives no way to tell what it is. */
export function nameOf(part: Part): string {
  const name = names.get(part) ?? shorten(findName(part), MAX_LABEL_CHARS);
  names.set(part, name);
  return name;
}

/** For a name that the owner gave. */
export const rename = (part: Part, name: string): void => void names.set(part, name);

export function labelOfControl(control: Element): string {
  const part = partOf(control);
  return part ? nameOf(part) : "";
}

/** Other words by which an agent may know it. */
export const aliasesOf = (part: Part): string[] => [
  ...(part.use === "field" && part.field?.widget !== "menu" ? [] : [textOf(part, MAX_LABEL_CHARS)]),
  // `content[text]` is also known as `text`.
  ...(/\[(\w+)]$/.exec(attributeOf(part.element, "name") ?? "")?.slice(1) ?? []),
  ...["aria-label", "placeholder", "name", ...HINTS].flatMap((name) => attributeOf(part.element, name) ?? []),
];

export function isTicked({ element, use }: Pick<Part, "element" | "use">): boolean | "mixed" | undefined {
  const state = ["aria-checked", "aria-pressed", "aria-selected"]
    .map((name) => attributeOf(element, name))
    .find(Boolean);
  if (state === "mixed" || matches(element, "[type=checkbox i]:indeterminate")) return "mixed";
  return use === "tick" ? matches(element, ":checked,[aria-checked=true]") : state ? state === "true" : undefined;
}

export function statesOf(part: Part): string[] {
  const { element, use, isDisabled, role } = part;
  const isItem = !!use || role === "row" || role === "listitem";
  const byClass = isItem ? [...(attributeOf(element, "class") ?? "").matchAll(STATE_CLASS)] : [];
  const states = [
    use !== "tick" && isTicked(part) === true && "selected",
    matches(element, "[aria-current]:not([aria-current=false])") && "current",
    use === "press" && matches(element, "[aria-expanded=true],details[open]>summary") && "open",
    use && isDisabled && "disabled",
    use === "field" && matches(element, "[required],[aria-required=true]") && "required",
    use === "field" && matches(element, "[aria-invalid=true]") && "invalid",
    ...byClass.map(([, state = ""]) => state.toLowerCase()),
  ];
  return [...new Set(states.flatMap((state) => state || []))];
}
