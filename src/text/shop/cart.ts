// A cart as its page states it.
import { shortHash } from "../../core/hash.ts";
import { shortTitle } from "../../core/shorten.ts";
import { lineage, wordsOf } from "../forms/markup.ts";
import { isQuantityField } from "./buy-box.ts";
import { type Charge, chargesIn, isSameSum, sumOf } from "./charges.ts";
import { moneyIn, rounded, writtenMoneyIn } from "./money.ts";
import { amountsIn } from "./shown-price.ts";
import {
  buttonText,
  elementsIn,
  isButton,
  linkedPath,
  namingOf,
  ownText,
  type ShopView,
  shownText,
  shownUnder,
} from "./view.ts";
import {
  ADDS_TO_CART,
  CART_PATH,
  CHECKOUT,
  COUPON,
  EMPTY_CART,
  QUANTITY,
  REMOVES,
  SUBTOTAL,
  TOTAL,
  UPDATES,
} from "./words.ts";

const MAX_LINES = 500;
const MAX_ROW_CHARS = 120;
const MAX_OPTION_CHARS = 60;
const MAX_PAGE_CHARS = 5000;
/** A second copy of the cart, and what the shop would like to add to it. */
const BESIDE_CART =
  /mini[-_]?cart|cart[-_]?(drawer|notification)|cross-?sell|upsell|recommend|related|saved-for-later/i;
const STEPS = {
  more: /^[+＋]$|\b(increase|increment|plus)\b/i,
  fewer: /^[-−–]$|\b(decrease|decrement|reduce|minus)\b/i,
};

export interface CartLine {
  id: string;
  title: string;
  options?: Record<string, string>;
  quantity: number;
  total?: number;
}

export interface Cart {
  lines: CartLine[];
  /** What leads from the lines to the total. */
  charges?: Charge[];
  total?: number;
  currency?: string;
}

export interface LineControls<E> {
  row: E;
  field?: E;
  remove?: E;
  more?: E;
  fewer?: E;
  /** Sends a changed quantity: the row's own button, or the cart's. */
  update?: E;
}

export interface CartPage<E> extends Cart {
  controls: Map<string, LineControls<E>>;
  checkout?: E;
}

const namesOf = <E>(view: ShopView<E>, button: E) => [
  buttonText(view, button),
  ...["aria-label", "title", "name"].map((name) => view.attribute(button, name) ?? ""),
];

const says = <E>(view: ShopView<E>, element: E, words: RegExp) =>
  isButton(view, element) && namesOf(view, element).some((name) => words.test(wordsOf(name)));

/** Its classes and its icon's, without Tailwind's variants, which name states and not the control. */
const iconWords = <E>(view: ShopView<E>, button: E) =>
  [button, ...elementsIn(view, button)].map((part) => wordsOf(namingOf(view, part).replace(/\S*[:[]\S*/g, "")));

function controlKind<E>(view: ShopView<E>, element: E): Exclude<keyof LineControls<E>, "row" | "update"> | undefined {
  if (isQuantityField(view, element)) return "field";
  if (!isButton(view, element)) return undefined;
  const names = [...namesOf(view, element), ...iconWords(view, element)];
  if (names.some((name) => STEPS.more.test(name))) return "more";
  if (names.some((name) => STEPS.fewer.test(name))) return "fewer";
  return names.some((name) => REMOVES.test(wordsOf(name)) && !/coupon|discount|\ball\b/i.test(name))
    ? "remove"
    : undefined;
}

/** Around each quantity or Remove, the smallest part that names something and has an amount. */
function rowsOf<E>(view: ShopView<E>, parts: E[], main: E): LineControls<E>[] {
  const rows = new Map<E, LineControls<E>>();
  const isWhole = (at: E) => {
    const inside = shownUnder(view, at);
    return amountsIn(view, inside).length > 0 && !!titleIn(view, inside);
  };
  for (const part of parts) {
    const kind = rows.size < MAX_LINES && controlKind(view, part);
    if (!kind) continue;
    const above = lineage(view, part, main).slice(1);
    const listed = above.find((at) => /^(tr|li)$/.test(view.tag(at)) && isWhole(at));
    const row = above.find((at) => rows.has(at)) ?? listed ?? above.find(isWhole);
    if (row) rows.set(row, { [kind]: part, ...rows.get(row), row });
  }
  const isOffer = (row: E) => shownUnder(view, row).some((part) => says(view, part, ADDS_TO_CART));
  const holdsOther = (row: E) => [...rows.keys()].some((other) => other !== row && lineage(view, other).includes(row));
  const isDiscount = ({ row, field, more }: LineControls<E>) => {
    const text = shownText(view, row);
    const isNegative = writtenMoneyIn(text, view).some(({ before }) => /(^|\s)[-−–]$/.test(before));
    const leadsAway = shownUnder(view, row).some((part) => linkedPath(view, part) && !controlKind(view, part));
    return !field && !more && !leadsAway && (isNegative || COUPON.test(wordsOf(text)));
  };
  return [...rows.values()].filter((line) => !isOffer(line.row) && !holdsOther(line.row) && !isDiscount(line));
}

function titleIn<E>(view: ShopView<E>, parts: E[]): E | undefined {
  const candidates = parts.filter((part) => {
    const text = ownText(view, part);
    const words = wordsOf(text);
    const isLabel =
      /^(label|button|option)$/.test(view.tag(part)) ||
      /[:：]$/.test(text) ||
      [QUANTITY, REMOVES, TOTAL, SUBTOTAL].some((pattern) => words.replace(pattern, "").length < 2);
    return /\p{L}/u.test(text) && !isLabel && moneyIn(text, view.lang).length === 0 && !controlKind(view, part);
  });
  const isName = (part: E) =>
    lineage(view, part)
      .slice(0, 2)
      .some((at) => /^(a|h[2-6])$/.test(view.tag(at)) || /name|title/i.test(namingOf(view, at)));
  return candidates.find(isName) ?? candidates[0];
}

/** "Size: M", in one element or in a pair. */
function optionsIn<E>(view: ShopView<E>, parts: E[], title: string): Record<string, string> | undefined {
  const texts = parts.flatMap((part) => {
    const text = shownText(view, part);
    const siblings = view.tag(part) === "dt" ? elementsIn(view, view.parent(part) ?? part) : [];
    const value = siblings[siblings.indexOf(part) + 1];
    return value ? `${text.replace(/[:：]$/, "")}: ${shownText(view, value)}` : text.includes(title) ? [] : text;
  });
  const pairs = texts.flatMap((text) => {
    const [, name = "", value = ""] = /^([^:：]+)[:：] ?([^:：]+?),?$/.exec(text) ?? [];
    const isOption =
      name && text.length <= MAX_OPTION_CHARS && !QUANTITY.test(wordsOf(name)) && moneyIn(text, view.lang).length === 0;
    return isOption ? [[name.trim(), value]] : [];
  });
  return pairs.length > 0 ? Object.fromEntries(pairs) : undefined;
}

function quantityIn<E>(view: ShopView<E>, parts: E[], { field }: LineControls<E>): number {
  if (field) return Number(view.value(field));
  const counts = parts.map(
    (part) => /^(?:(?:qty|quantity)\W* ?|[×x] ?)?(\d{1,4})(?: ?[×x])?$/i.exec(shownText(view, part))?.[1],
  );
  const isInAmount = (part: E | undefined) => !!part && /price|amount/i.test(namingOf(view, view.parent(part) ?? part));
  return Number(counts.find((count, i) => count && !isInAmount(parts[i])) ?? 1);
}

/** The amounts of the short rows that have these words, in page order. */
function labelledAmounts<E>(view: ShopView<E>, parts: E[], isLabel: (words: string) => boolean): number[] {
  return parts
    .filter((part) => isLabel(wordsOf(ownText(view, part))))
    .flatMap((label) => {
      const texts = lineage(view, label).map((at) => shownText(view, at, MAX_ROW_CHARS));
      const row = texts.find((text) => text.length <= MAX_ROW_CHARS && moneyIn(text, view.lang).length > 0) ?? "";
      const after = row.slice(Math.max(0, row.indexOf(texts[0] ?? ""))).replace(/\([^()]*\)/g, "");
      return moneyIn(after, view.lang)[0]?.amount ?? [];
    });
}

/** Undefined where the page shows neither lines nor that there are none, as before its scripts have run. */
export function readCart<E>(view: ShopView<E>): CartPage<E> | undefined {
  const all = shownUnder(view, view.top);
  const main = all.find((part) => view.tag(part) === "main" || view.attribute(part, "role") === "main") ?? view.top;
  const parts = shownUnder(
    view,
    main,
    (part) =>
      /^(nav|dialog)$/.test(view.tag(part)) || (view.tag(part) !== "body" && BESIDE_CART.test(namingOf(view, part))),
  );
  const controls = new Map<string, LineControls<E>>();
  const inRows = new Set<E>();
  let currency: string | undefined;
  const isUpdate = (part: E) =>
    says(view, part, UPDATES) && view.tag(part) !== "a" && !/total|shipping/.test(wordsOf(buttonText(view, part)));
  const read = rowsOf(view, parts, main).map((row) => {
    const inside = shownUnder(view, row.row);
    for (const part of inside) inRows.add(part);
    const title = shortTitle(shownText(view, titleIn(view, inside) ?? row.row));
    const options = optionsIn(view, inside, title);
    const all = amountsIn(view, inside).filter(({ isStruck }) => !isStruck);
    // Words such as "points" or "delivery" elsewhere in a short row do not take its only price away.
    const prices = all.every(({ isOther }) => isOther) ? all : all.filter(({ isOther }) => !isOther);
    const amounts = prices.map(({ amount }) => amount);
    currency ??= prices[0]?.currency;
    let id = shortHash(JSON.stringify([title, options]));
    while (controls.has(id)) id = shortHash(id);
    controls.set(id, { ...row, update: inside.find(isUpdate) });
    return { id, title, options, quantity: quantityIn(view, inside, row), amounts };
  });
  const rest = parts.filter((part) => !inRows.has(part));
  if (read.length === 0)
    return EMPTY_CART.test(wordsOf(shownText(view, main, MAX_PAGE_CHARS)))
      ? { lines: [], total: 0, controls }
      : undefined;

  const subtotal = labelledAmounts(view, rest, (words) => SUBTOTAL.test(words)).at(-1);
  const total = labelledAmounts(
    view,
    rest,
    (words) => TOTAL.test(words) && !SUBTOTAL.test(words) && !/sav|(?<!after )discount|tax total|total tax/.test(words),
  ).at(-1);
  // After the lines, so that a message about an earlier total is not among them.
  const last = parts.findLastIndex((part) => inRows.has(part));
  const summary = parts.slice(last + 1);
  const chargesFor = (totals: number[]) => chargesIn(view, summary, (total ?? subtotal ?? Number.NaN) - sumOf(totals));
  const addsUp = (totals: number[]) =>
    isSameSum(sumOf(totals), subtotal) ||
    isSameSum(sumOf([...totals, ...chargesFor(totals).map(({ amount }) => amount)]), total);
  // A line with one amount may show the price of one piece. The sum tells.
  const largest = read.map(({ amounts }) => Math.max(0, ...amounts));
  const multiplied = read.map(({ quantity }, i) => rounded((largest[i] ?? 0) * quantity));
  const totals = !addsUp(largest) && addsUp(multiplied) ? multiplied : largest;
  const isWhole = addsUp(totals);
  const isSure = (i: number) =>
    !!read[i]?.amounts.length && (isWhole || read[i]?.quantity === 1 || new Set(read[i]?.amounts).size > 1);
  const charges = chargesFor(totals);
  const update = rest.find(isUpdate);
  for (const line of controls.values()) line.update ??= update;
  const hrefOf = (part: E) => (view.tag(part) === "a" && view.attribute(part, "href")) || "";
  // Some carts live under /checkout, and link to themselves.
  const ways = rest.filter((part) => !CART_PATH.test(hrefOf(part)));
  const named = ways.filter((part) => says(view, part, CHECKOUT));
  return {
    lines: read.map(({ amounts: _, ...line }, i) => ({ ...line, total: isSure(i) ? totals[i] : undefined })),
    ...(charges.length > 0 && { charges }),
    total: total ?? subtotal,
    currency,
    controls,
    checkout: named.find(hrefOf) ?? named[0] ?? ways.find((part) => /check-?out/i.test(hrefOf(part))),
  };
}
