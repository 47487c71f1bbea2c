import { builtIn, rootOf } from "../../../dom/forms/elements.ts";
import { type LiveForm, readLiveForm } from "../../../dom/forms/read.ts";
import { faceOf } from "../../../dom/forms/visibility.ts";
import { outermostTarget } from "../../../dom/intercept.ts";
import type { Field } from "../../../text/forms/fields.ts";
import { ACCENT, showNotice } from "./notice.ts";

const MARK = "data-toolfront-filled";
/** How often to look whether the form is still there, and has kept its marks. */
const RECHECK_MS = 500;
/** What the notice covers at the top of the window. */
const NOTICE_PX = 130;

// An important rule in a layer beats the page's important ones. CSP does not govern constructed stylesheets.
const sheet = new CSSStyleSheet();
sheet.replaceSync(
  `@layer{[${MARK}]:not(:focus-visible){outline:3px solid ${ACCENT}!important;outline-offset:1px!important}}`,
);

let current: { element: Element; keys: Set<string>; end(): void } | undefined;

function facesOf({ type, control, choices }: Field<Element>, form: Element): Element[] {
  const isGroup = choices && type !== "select";
  const controls = isGroup
    ? choices.map(({ element }) => element).filter((element) => element.matches(":checked"))
    : [control];
  return controls.flatMap((element) => faceOf(element, form) ?? []);
}

/** Shows the filled fields and the button if they fit in the window, else starts at the first field. */
function bringIntoView(faces: Element[], submitter: Element | undefined): void {
  const [first] = faces;
  if (!first) return;
  first.scrollIntoView({ block: "center", behavior: "instant" });
  const { top } = first.getBoundingClientRect();
  const bottom = Math.max(...faces.concat(submitter ?? []).map((face) => face.getBoundingClientRect().bottom));
  const spare = Math.max(0, innerHeight - NOTICE_PX - (bottom - top));
  scrollBy({ top: top - NOTICE_PX - Math.max(spare / 2, 40), behavior: "instant" });
}

/** Scrolls to the form, marks the filled fields and asks the visitor to check them, until the form is sent or leaves. */
export function askForReview(form: LiveForm, filled: string[]): void {
  const { element } = form;
  const keys = new Set([...(current?.element === element ? current.keys : []), ...filled]);
  current?.end();
  const review = new AbortController();
  let marked: Element[] = [];

  function mark({ fields }: LiveForm): void {
    for (const face of marked) face.removeAttribute(MARK);
    marked = fields.filter(({ key }) => keys.has(key)).flatMap((field) => facesOf(field, element));
    for (const face of marked) {
      const root = rootOf(face);
      if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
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
    if (!builtIn(element, "isConnected")) end();
    else if (marked.some((face) => !face.isConnected || !face.hasAttribute(MARK))) mark(readLiveForm(element));
    else if (marked.length > 0 && !marked.some((face) => face.checkVisibility())) end();
  }, RECHECK_MS);

  const options = { capture: true, signal: review.signal };
  for (const type of ["submit", "reset"]) {
    outermostTarget(element).addEventListener(type, (event) => event.target === element && end(), options);
  }
  // A field that the visitor has changed is theirs again.
  addEventListener(
    "input",
    (event) => {
      if (!event.isTrusted || marked.length === 0 || !event.composedPath().includes(element)) return;
      const [target] = event.composedPath();
      const now = readLiveForm(element);
      const edited = now.fields.find(
        ({ control, choices }) => control === target || choices?.some((choice) => choice.element === target),
      );
      if (edited && keys.delete(edited.key)) keys.size > 0 ? mark(now) : end();
    },
    options,
  );

  current = { element, keys, end };
  mark(form);
  bringIntoView(marked, form.submitter);
  // A form at the very top cannot be scrolled out from under the notice.
  const isAtTop = !!marked[0] && marked[0].getBoundingClientRect().top < NOTICE_PX;
  showNotice(element, isAtTop, review.signal);
}
