// Fields and a button that belong together, though no `<form>` says so.
import { isFormButton, isSideline, saysSend } from "../../text/forms/buttons.ts";
import { buttonLabel } from "../../text/forms/labels.ts";
import { lineage } from "../../text/forms/markup.ts";
import { kindOf } from "../../text/forms/widgets.ts";
import { documentOf, isTag, matches, selectAll } from "./elements.ts";
import { liveMarkup } from "./read.ts";
import { FIELDS, type Root } from "./roots.ts";
import { isDrawn } from "./visibility.ts";

const MAX_LOOSE_FIELDS = 200;
/** How many wrappers may stand between a field and the element that also holds its button. */
const GROUP_LEVELS = 12;
/** Among more buttons, one must say that it sends. */
const FEW_BUTTONS = 3;
/** With more, it is a list or a whole page. */
const MAX_BUTTONS = 200;
const TICKS = "[type=checkbox i],[role=checkbox],[role=switch]";
/** No group reaches out of one of these. */
const BOUNDS = "main,[role=main],dialog,[role=dialog],header,footer,nav,aside,tr,[role=row]";

function buttonLabelsIn(element: Element): string[] {
  const buttons = selectAll(element, "button,input[type=button i],input[type=submit i],[role=button]");
  return (buttons.length > MAX_BUTTONS ? [] : buttons)
    .filter(
      (button) =>
        isDrawn(button) && isFormButton(liveMarkup, { type: "button", ...kindOf(liveMarkup, button), element: button }),
    )
    .map((button) => buttonLabel(liveMarkup, button))
    .filter((label) => !isSideline(label));
}

/** The nearest element around a field that also holds a button for it. */
function groupAround(field: Element, labelsIn: (element: Element) => string[]): Element | undefined {
  const line = lineage(liveMarkup, field);
  if (line.some((at) => isTag(at, "form")) || Reflect.get(field, "form")) return undefined;
  for (const at of line.slice(1, GROUP_LEVELS)) {
    if (isTag(at, "html") || selectAll(at, "form").length > 0) break;
    const labels = labelsIn(at);
    // A tick beside a row's buttons acts by itself.
    const isPlain = labels.length > 0 && labels.length <= FEW_BUTTONS && !matches(field, TICKS);
    if (isPlain || labels.some(saysSend)) return at;
    if (matches(at, BOUNDS)) break;
  }
  return undefined;
}

export function findGroups(roots: Root[]): Element[] {
  const known = new Map<Element, string[]>();
  const labelsIn = (element: Element) =>
    known.get(element) ?? known.set(element, buttonLabelsIn(element)).get(element) ?? [];
  const loose = roots.flatMap((root) => [...root.querySelectorAll(`:is(${FIELDS}):not(form *)`)].filter(isDrawn));
  const groups = [...new Set(loose.slice(0, MAX_LOOSE_FIELDS).flatMap((field) => groupAround(field, labelsIn) ?? []))];
  // A text in a frame, with its title, its toolbar and its tags, is one editor.
  const framed = loose.filter((field) => documentOf(field) !== document).map((field) => lineage(liveMarkup, field));
  const editors = groups.filter((group) =>
    framed.some((line) => line.slice(0, Math.max(0, line.indexOf(group))).some((at) => isTag(at, "iframe"))),
  );
  return groups.filter((group) => !editors.some((editor) => editor !== group && editor.contains(group)));
}
