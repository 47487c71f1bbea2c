import type { Question } from "../../core/page-pack.ts";
import { labelsOf } from "../forms/elements.ts";

/** The prompt needs this much room above or below the control. */
const PROMPT_PX = 460;
/** Where a control is scrolled to, as a share of the window's height. */
const RESTING_HEIGHT = 0.2;

function placeOf(face: Element): ReturnType<NonNullable<Question["place"]>> {
  let { left, top, width, height } = face.getBoundingClientRect();
  for (let page = face.ownerDocument; page !== document; ) {
    const frame = page.defaultView?.frameElement;
    if (!frame) break;
    page = frame.ownerDocument;
    const box = frame.getBoundingClientRect();
    [left, top] = [left + box.left + frame.clientLeft, top + box.top + frame.clientTop];
  }
  return { left, top, width, height };
}

/** Brings a control into view with room for the prompt, and returns the question's `place`. */
export function pointTo(control: Element): Question["place"] {
  const seen =
    [control, ...labelsOf(control), control.parentElement].find((at) => at && at.getBoundingClientRect().width > 2) ??
    control;
  // One that shows only under the pointer waits outside the window.
  const face = seen.getBoundingClientRect().right < 0 ? (seen.closest("td,li,tr,article") ?? seen) : seen;
  face.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  const { top, height } = placeOf(face);
  if (Math.max(top, innerHeight - top - height) < PROMPT_PX || top < 1 || top + height > innerHeight - 1)
    scrollBy({ top: top - RESTING_HEIGHT * innerHeight, behavior: "instant" });
  return () => placeOf(face);
}
