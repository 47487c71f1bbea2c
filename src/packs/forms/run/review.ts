import { builtIn, documentOf, matches, rootOf } from "../../../dom/forms/elements.ts";
import type { Report } from "../../../dom/forms/fill.ts";
import { type LiveForm, liveMarkup, readLiveForm } from "../../../dom/forms/read.ts";
import { inTurn } from "../../../dom/forms/timing.ts";
import { faceOf } from "../../../dom/forms/visibility.ts";
import { causeNow } from "../../../dom/gate/cause.ts";
import type { Deed } from "../../../dom/gate/deed.ts";
import { outermostTarget } from "../../../dom/gate/leaving.ts";
import { ACCENT } from "../../../dom/notice.ts";
import { type View, viewsUnder } from "../../../dom/views.ts";
import type { Field } from "../../../text/forms/fields.ts";
import { lineage } from "../../../text/forms/markup.ts";
import { showReviewNotice } from "./notice.ts";

const MARK = "data-toolfront-filled";
/** How often to look whether the form is still there, and has kept its marks. */
const RECHECK_MS = 500;
/** Above the first field there is room for its label. */
const LABEL_PX = 40;

// An important rule in a layer beats the page's important ones.
const MARK_STYLE = `@layer{[${MARK}]{outline:3px solid ${ACCENT}!important;outline-offset:1px!important}
[${MARK}]:focus-visible{outline:5px double ${ACCENT}!important}}`;
const styledRoots = new WeakSet<Node>();

/** CSP does not govern constructed stylesheets. A frame takes only those of its own making. */
function adoptMarkStyle(face: Element): void {
  const root = rootOf(face);
  if (styledRoots.has(root)) return;
  const sheet = new (face.ownerDocument.defaultView ?? window).CSSStyleSheet();
  sheet.replaceSync(MARK_STYLE);
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  styledRoots.add(root);
}

let current: { element: Element; keys: Set<string>; deeds: Deed[]; hasReplaced: boolean; end(): void } | undefined;

function facesOf({ type, control, choices }: Field<Element>, form: Element): Element[] {
  const boxes =
    choices && type !== "select" && /^(radio|checkbox)$/.test(type) ? choices.map(({ element }) => element) : [control];
  // Of radios the chosen one, and of checkboxes all, since any may have been unticked.
  const controls = type === "radio" ? boxes.filter((box) => box.matches(":checked,[aria-checked=true]")) : boxes;
  return controls.flatMap((element) => faceOf(element, form) ?? []);
}

/** Shows the filled fields and the button if they fit in the window, else starts at the first field. The notice has `covered` the top. */
function bringIntoView(faces: Element[], submitter: Element | undefined, covered: number): void {
  const [first] = faces;
  if (!first) return;
  first.scrollIntoView({ block: "center", behavior: "instant" });
  if (first.ownerDocument !== document) return;
  const { top } = first.getBoundingClientRect();
  const bottom = Math.max(...faces.concat(submitter ?? []).map((face) => face.getBoundingClientRect().bottom));
  const spare = Math.max(0, innerHeight - covered - (bottom - top));
  scrollBy({ top: top - covered - Math.max(spare / 2, LABEL_PX), behavior: "instant" });
}

/** Scrolls to the form, marks the filled fields and asks the visitor to check them, until the form is sent or leaves. */
export function askForReview(form: LiveForm, { filled, overwritten = [] }: Report, deed: Deed): void {
  const { element } = form;
  const earlier = current?.element === element ? current : undefined;
  const deeds = [...(earlier?.deeds ?? []), deed];
  // What a later call replaces may be the agent's own.
  const hasReplaced = !!earlier?.hasReplaced || overwritten.some((key) => !earlier?.keys.has(key));
  const keys = new Set([...(earlier?.keys ?? []), ...filled]);
  current?.end();
  const review = new AbortController();
  let marked: Element[] = [];

  function mark({ fields }: LiveForm): void {
    for (const face of marked) face.removeAttribute(MARK);
    marked = fields.filter(({ key }) => keys.has(key)).flatMap((field) => facesOf(field, element));
    for (const face of marked) {
      adoptMarkStyle(face);
      face.setAttribute(MARK, "");
    }
  }

  function end(): void {
    review.abort();
    clearInterval(timer);
    keys.clear();
    mark(form);
    current = undefined;
  }

  const timer = setInterval(() => {
    const isTakenBack = deeds.every(
      ({ entries, refusedAt }) => refusedAt && entries.every((entry) => entry.isTakenBack),
    );
    if (!builtIn(element, "isConnected") || isTakenBack) end();
    else if (marked.some((face) => !face.isConnected || !face.hasAttribute(MARK))) mark(readLiveForm(element));
    else if (marked.length > 0 && !marked.some((face) => face.checkVisibility())) end();
  }, RECHECK_MS);

  const options = { capture: true, signal: review.signal };
  for (const type of ["submit", "reset"]) {
    outermostTarget(element).addEventListener(type, (event) => event.target === element && end(), options);
  }
  const view = documentOf(element).defaultView ?? window;
  // A script may send the form on a click, with no submit event.
  view.addEventListener(
    "click",
    (event) => {
      const { mainButton } = event.composedPath().includes(element) ? readLiveForm(element) : form;
      if (!mainButton || !event.composedPath().includes(mainButton)) return;
      if (matches(element, "form:invalid:not([novalidate])")) return;
      for (const sent of event.isTrusted ? deeds : []) sent.allow();
      end();
    },
    options,
  );
  // A field that the visitor has changed is theirs again.
  function onInput(event: Event): void {
    const [target] = event.composedPath();
    if (!event.isTrusted || causeNow() || marked.length === 0) return;
    if (!lineage(liveMarkup, target as Element).includes(element)) return;
    const now = readLiveForm(element);
    const edited = now.fields.find(
      ({ control, choices }) => control === target || choices?.some((choice) => choice.element === target),
    );
    if (edited && keys.delete(edited.key)) keys.size > 0 ? mark(now) : end();
  }
  for (const each of viewsUnder(view as View)) each.addEventListener("input", onInput, options);

  async function undo(): Promise<void> {
    for (const each of deeds.toReversed()) await each.takeBack();
    // A field that could not be put back keeps its mark.
    const kept = deeds.flatMap(({ entries }) => entries).filter((entry) => !entry.isTakenBack);
    const now = readLiveForm(element);
    for (const { key, control } of now.fields) if (!kept.some(({ parts }) => parts.includes(control))) keys.delete(key);
    keys.size > 0 ? mark(now) : end();
  }

  current = { element, keys, deeds, hasReplaced, end };
  mark(form);
  const needed = () => marked.concat(form.submitter ?? []);
  const hasSent = deeds.some(({ sent }) => sent.size > 0);
  const height = showReviewNotice({ hasReplaced, hasSent, needed, undo: () => inTurn(undo) }, review.signal);
  bringIntoView(marked, form.submitter, height);
}
