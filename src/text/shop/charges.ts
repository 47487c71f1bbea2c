// What a cart's page adds to its lines or takes from them.
import { shortTitle } from "../../core/shorten.ts";
import { asLabel, lineage, wordsOf } from "../forms/markup.ts";
import { writtenMoneyIn } from "./money.ts";
import { amountsIn } from "./shown-price.ts";
import { ownText, type ShopView, shownText } from "./view.ts";
import { COUPON, DELIVERY, DISCOUNT, SUBTOTAL, TAX, TOTAL } from "./words.ts";

const MAX_ROW_CHARS = 120;
/** Each choice of them is tried. */
const MAX_CANDIDATES = 10;
const HALF_CENT = 0.005;

export interface Charge {
  kind: "discount" | "delivery" | "tax" | "other";
  label: string;
  /** Negative for a discount. */
  amount: number;
}

export const sumOf = (amounts: number[]): number => amounts.reduce((sum, amount) => sum + amount, 0);
export const isSameSum = (a: number, b: number | undefined): boolean => Math.abs(a - (b ?? Number.NaN)) < HALF_CENT;

function kindOf(words: string): Charge["kind"] | undefined {
  if (DISCOUNT.test(words) || COUPON.test(words)) return "discount";
  return DELIVERY.test(words) ? "delivery" : TAX.test(words) ? "tax" : undefined;
}

/** Each amount with the words of its row. A row such as "Standard" has its kind from the heading above. */
function candidatesIn<E>(view: ShopView<E>, parts: E[]): Charge[] {
  return amountsIn(view, parts).flatMap(({ element, amount, isStruck }) => {
    const rows = lineage(view, element).map((at) => shownText(view, at, MAX_ROW_CHARS));
    const [row] = rows
      .flatMap(
        (text) =>
          (text.length <= MAX_ROW_CHARS && writtenMoneyIn(text, view).find((money) => money.amount === amount)) || [],
      )
      .filter(({ before }) => /\p{L}/u.test(before));
    if (!row || isStruck || amount === 0) return [];
    const label = shortTitle(asLabel(row.before.replace(/[-−–+( ]+$/, "")));
    const words = wordsOf(label.replace(/\([^()]*\)/g, ""));
    if (SUBTOTAL.test(words) || (TOTAL.test(words) && !kindOf(words))) return [];
    const heading = parts.slice(0, parts.indexOf(element)).findLast((part) => /^h[2-6]$/.test(view.tag(part)));
    const isNegative = /[-−–] ?$/.test(row.before);
    const kind = isNegative
      ? "discount"
      : (kindOf(words) ?? kindOf(wordsOf(heading ? ownText(view, heading) : "")) ?? "other");
    return { kind, label, amount: kind === "discount" ? -amount : amount };
  });
}

/** The fewest that lead from the lines to the total. The others are offers, or tax that the prices include. */
export function chargesIn<E>(view: ShopView<E>, parts: E[], difference: number): Charge[] {
  const all = candidatesIn(view, parts).slice(-MAX_CANDIDATES);
  const choices = Array.from({ length: 2 ** all.length }, (_, bits) => all.filter((_, i) => bits & (1 << i)));
  const fitting = choices.filter((some) => isSameSum(sumOf(some.map(({ amount }) => amount)), difference));
  return fitting.sort((a, b) => a.length - b.length)[0] ?? all.filter(({ kind }) => kind !== "other");
}
