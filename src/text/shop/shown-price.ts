// The price that a part of a page shows.
import { lineage, wordsOf } from "../forms/markup.ts";
import { type Money, type WrittenMoney, writtenMoneyIn } from "./money.ts";
import { elementsIn, namingOf, type ShopView, shownText } from "./view.ts";
import { FORMER_PRICE, LOWEST_PRICE, NOT_THE_PRICE, PER_UNIT } from "./words.ts";

/** A longer text is a sentence that mentions an amount. */
const MAX_PRICE_CHARS = 70;
/** How many wrappers of an amount may say what kind it is. */
const PRICE_LEVELS = 4;
const STRUCK_CLASS =
  /line-?through|strike|crossed|compare|(^|[\s_-])(was|old|original|list|rrp|msrp|before|previous)([\s_-]|price|$)/i;
const OTHER_CLASS =
  /saving|discount|badge|unit[-_]*price|price[-_]*per|shipping|installment|financ|klarna|afterpay|affirm/i;
const SALE_CLASS = /sale|special|current|final|now|new|reduced/i;

export interface Amount<E> extends Money {
  element: E;
  isStruck: boolean;
  /** A saving, a fee, an instalment. */
  isOther: boolean;
  /** By weight or volume. */
  isPerUnit: boolean;
}

export interface ShownPrice {
  price: number;
  currency?: string;
  wasPrice?: number;
  /** It is the lowest of several. */
  isFrom?: boolean;
  isDoubtful?: boolean;
}

/** The element, and the wrappers that hold little else. */
const wrappersOf = <E>(view: ShopView<E>, element: E) =>
  lineage(view, element)
    .slice(0, PRICE_LEVELS)
    .filter((at, i) => i === 0 || shownText(view, at, MAX_PRICE_CHARS).length <= MAX_PRICE_CHARS);

/** The amounts in these elements, each once, at the innermost element that holds it whole. */
export function amountsIn<E>(view: ShopView<E>, elements: E[]): Amount<E>[] {
  const moneyOf = new Map<E, WrittenMoney[]>();
  for (const element of elements) {
    const text = view.tag(element) === "option" ? "" : shownText(view, element, MAX_PRICE_CHARS);
    if (text.length <= MAX_PRICE_CHARS) moneyOf.set(element, writtenMoneyIn(text, view));
  }
  return [...moneyOf].flatMap(([element, all]) => {
    const inner = all.length > 0 ? elementsIn(view, element).flatMap((child) => moneyOf.get(child) ?? []) : [];
    // `$19<sup>99</sup>` holds a smaller amount that is none.
    const outer = moneyOf.get(view.parent(element) ?? element) ?? all;
    const isCut = ({ amount }: Money) =>
      !outer.some((whole) => whole.amount === amount) && outer.some((whole) => Math.floor(whole.amount) === amount);
    const own = all.filter((money) => !isCut(money) && !inner.some(({ amount }) => amount === money.amount));
    if (own.length === 0) return [];
    const sentence = wrappersOf(view, element).map((at) => moneyOf.get(at) ?? []);
    const alone = wrappersOf(view, element).filter((_, i) =>
      sentence.slice(0, i + 1).every(({ length }) => length <= all.length),
    );
    const words = wordsOf(shownText(view, alone.at(-1) ?? element));
    const isStruck = alone.some(
      (at) =>
        /^(del|s|strike)$/.test(view.tag(at)) ||
        view.isStruck(at) ||
        STRUCK_CLASS.test(
          view
            .attribute(at, "class")
            ?.replace(/\S*(no|has|hide)[-_]compare\S*|\S*list[-_](item|unstyled|inline)\S*/g, "") ?? "",
        ),
    );
    // "$35, free shipping" is still the price, where its markup says so.
    const isNamedPrice =
      /price/i.test(namingOf(view, element)) && !NOT_THE_PRICE.test(wordsOf(shownText(view, element)));
    const isOther =
      OTHER_CLASS.test(namingOf(view, element)) ||
      (all.length === 1 && !isNamedPrice && NOT_THE_PRICE.test(words)) ||
      /^[-−–+]/.test(shownText(view, element));
    return own.map(({ before: _, after: __, ...money }, i) => {
      // Where a text has several amounts, each has its own words, as in "$49.00 Save $10.00".
      const several = sentence.find((amounts) => amounts.length > 1);
      const placed = (several ?? sentence.at(-1))?.find(({ amount }) => amount === money.amount);
      const said = several && placed ? `${placed.before} ${/^ ?off\b/i.exec(placed.after) ?? ""}` : "";
      const isOwnText = several === all || !isNamedPrice;
      return {
        ...money,
        element,
        isOther: isOther || (isOwnText && NOT_THE_PRICE.test(wordsOf(said))),
        isPerUnit: PER_UNIT.test(placed?.after ?? ""),
        isStruck: isStruck || (i === 0 && FORMER_PRICE.test(words)),
      };
    });
  });
}

/** Of the first amount and those that stand with it. Undefined where they leave a doubt. */
export function priceAmong<E>(view: ShopView<E>, amounts: Amount<E>[]): ShownPrice | undefined {
  const prices = amounts.filter(({ isOther, amount }) => !isOther && amount > 0);
  const whole = prices.filter(({ isPerUnit }) => !isPerUnit);
  const candidates = whole.length > 0 ? whole : prices;
  const isNamed = ({ element }: Amount<E>) =>
    wrappersOf(view, element).some((at) => /price|prix|preis|prezzo|precio/i.test(namingOf(view, at)));
  const unstruck = candidates.filter(({ isStruck }) => !isStruck);
  const first = unstruck.find(isNamed) ?? unstruck[0];
  if (!first) return undefined;
  const block = wrappersOf(view, first.element).at(-1) ?? first.element;
  const together = candidates.filter(
    ({ element, currency }) => currency === first.currency && lineage(view, element).includes(block),
  );
  const current = [...new Set(together.filter(({ isStruck }) => !isStruck).map(({ amount }) => amount))];
  const [price, highest] = [Math.min(...current), Math.max(...together.map(({ amount }) => amount))];
  const text = shownText(view, block);
  const isRange = current.length === 2 && /\d\D{0,5}([-–—~]|\bto\b|\bbis\b)\D{0,5}\d/.test(text);
  const saysSale = ({ amount, element }: Amount<E>) =>
    amount === price &&
    wrappersOf(view, element).some(
      (at) => at !== block && (view.tag(at) === "ins" || SALE_CLASS.test(namingOf(view, at))),
    );
  if (
    current.length > 1 &&
    !isRange &&
    !(current.length === 2 && (together.some(saysSale) || /\b(sale|now)\b/i.test(text)))
  )
    return undefined;
  // With nothing to call it the price, it has to be the only amount.
  if (!isNamed(first) && unstruck.some(({ amount }) => !current.includes(amount))) return undefined;
  const { before = "", after = "" } = writtenMoneyIn(text, view)[0] ?? {};
  const isLowest = LOWEST_PRICE.test(wordsOf(before)) || /^ ?(から|起|〜|~)/.test(after);
  return {
    price,
    currency: first.currency,
    ...(first.isDoubtful && { isDoubtful: true }),
    ...(highest > price && !isRange && { wasPrice: highest }),
    ...((isRange || isLowest) && { isFrom: true }),
  };
}
