// Where a cart's page takes a discount code.
import { descendants, lineage, wordsOf } from "../forms/markup.ts";
import { buttonText, isButton, type ShopView, shownText, shownUnder } from "./view.ts";
import { COUPON, REMOVES } from "./words.ts";

/** A field's own form or wrapper may be all that says what it is for. */
const NAMING_LEVELS = 4;
/** How many elements after the field its button may stand. */
const NEAR_ELEMENTS = 8;

/** The field may be hidden until `opener` is pressed. */
export function findCoupon<E>(view: ShopView<E>): { field?: E; button?: E; opener?: E } {
  const all = descendants(view, view.top);
  const namesOf = (part: E) =>
    ["name", "id", "action", "placeholder", "aria-label"].map((name) => view.attribute(part, name) ?? "");
  const isField = (part: E) =>
    view.tag(part) === "input" &&
    (view.attribute(part, "type") ?? "text") === "text" &&
    COUPON.test(
      wordsOf(
        [
          ...lineage(view, part).slice(0, NAMING_LEVELS).flatMap(namesOf),
          ...view.labels(part).map((label) => shownText(view, label)),
        ].join(" "),
      ),
    );
  const shown = shownUnder(view, view.top);
  const field = shown.find(isField) ?? all.find(isField);
  const after = field ? all.slice(all.indexOf(field)).slice(0, NEAR_ELEMENTS) : [];
  const button = after.find((part) => isButton(view, part) && view.tag(part) !== "a");
  const isOpener = (part: E) => {
    const isPressed =
      view.tag(part) === "summary" || (isButton(view, part) && /^(#|$)/.test(view.attribute(part, "href") ?? ""));
    const words = isPressed ? wordsOf(buttonText(view, part)) : "";
    return part !== button && COUPON.test(words) && !REMOVES.test(words);
  };
  return { field, button, opener: shown.find(isOpener) };
}
