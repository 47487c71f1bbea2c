// Prices as shops write them. What could be read in two ways is not read.
import { anySign, USUAL_SIGNS } from "../currencies.ts";
import { CURRENCIES, decimalsOf, type Notation, narrowSign, notationOf, plainText } from "./notation.ts";

export interface Money {
  amount: number;
  /** ISO 4217. Absent where a sign such as `kr` leaves it open. */
  currency?: string;
  /** Only the page's language says that its three last digits are decimals. */
  isDoubtful?: true;
}

/** With the text on each side, as far as the next amount. */
export interface WrittenMoney extends Money {
  before: string;
  after: string;
}

/** What decides how a page's amounts are read. */
export interface MoneyContext {
  lang?: string;
  /** That of its structured data. */
  currency?: string;
}

const DIGITS = String.raw`(?:\d{1,3}(?:[ '’]\d{3}(?!\d))+|\d{1,15})(?:[.,٫٬]\d{1,15}){0,6}`;
const GROUPED = /^(\d+|[1-9]\d{0,2}(?:(\D)\d{2,3}(?=\2))?(?:\D\d{2,3})*\D\d{3})$/;

const patterns = new WeakMap<Notation, RegExp>();

function patternOf(notation: Notation): RegExp {
  const sign = `${anySign([...notation.signs.keys()])}|[A-Z]{3}`;
  const scale = anySign(
    [...notation.scales.keys()].flatMap((word) => [word, word.charAt(0).toUpperCase() + word.slice(1)]),
  );
  const number = String.raw`(?:${DIGITS}(?=\p{sc=Han}|\p{sc=Hangul})(?:${scale})){0,3}${DIGITS}(?: ?(?:${scale})(?![a-z]))?`;
  const pattern = RegExp(
    String.raw`(?<![\p{sc=Latin}\p{sc=Cyrillic}])(${sign})\.? ?(${number})(?![\d٫]|[kKMB]\b)(?![.,]\d)(?: ?([A-Z]{3})\b)?|(?<![\d.,٫٬])(${number})(?:[.,][-–])? ?(${sign})(?![\p{sc=Latin}\p{sc=Cyrillic}\d])`,
    "gu",
  );
  patterns.set(notation, pattern);
  return pattern;
}

/** `1,299` and `1.299` alone are open to doubt. `isDecimal` settles them, or leaves them unread. */
function numberOf(digits: string, isDecimal: (mark: string) => boolean | undefined): number | undefined {
  const [, whole = "", mark = "", last = ""] = /^(.*)([.,٫])(\d+)$/.exec(digits) ?? [];
  const isOpen = /^[1-9]\d{0,2}[.,]\d{3}$/.test(digits);
  const hasDecimals = isOpen ? isDecimal(mark) : !!mark && !whole.includes(mark);
  const integer = hasDecimals ? whole : digits;
  if (hasDecimals === undefined || !GROUPED.test(integer)) return undefined;
  return Number(`${integer.replace(/\D/g, "")}.${hasDecimals ? last : 0}`);
}

function amountOf(written: string, currency: string | undefined, isSignFirst: boolean, lang: string) {
  const notation = notationOf(lang);
  const decimals = currency ? decimalsOf(currency) : undefined;
  let [amount, isDoubtful] = [0, false];
  for (const [, digits = "", word = ""] of written.matchAll(RegExp(String.raw`(${DIGITS}) ?(\D*)`, "g"))) {
    const number = numberOf(digits, (mark) => {
      if (decimals === 3) return mark === notation.decimal || (/^en\b|^$/i.test(lang) ? false : undefined);
      if (mark !== notation.decimal || (decimals === 0 && !word)) return false;
      isDoubtful = true;
      // Templates say "en" whatever the shop's country, and a sign on the other side is a foreign habit.
      return (isSignFirst === notation.isSignFirst && !/^en\b|^$/i.test(lang)) || undefined;
    });
    if (number === undefined) return undefined;
    amount += number * (notation.scales.get(word.toLowerCase()) ?? 1);
  }
  return { amount: Number(amount.toPrecision(15)), ...(isDoubtful && { isDoubtful }) };
}

/** A sign that several currencies share is the data's, unless the page's region has its own. */
function currencyOf(sign: string, { signs, regional }: Notation, expected?: string): string | undefined {
  const fits = expected && (narrowSign(expected) === sign || USUAL_SIGNS[sign]?.includes(expected));
  if (fits && !regional.has(sign)) return expected;
  return signs.has(sign) ? signs.get(sign) : CURRENCIES.has(sign) ? sign : undefined;
}

/** Every amount in a text that has a currency beside it. */
export function writtenMoneyIn(text: string, { lang = "", currency: expected }: MoneyContext): WrittenMoney[] {
  if (!/\p{Nd}/u.test(text)) return [];
  const [plain, notation] = [plainText(text), notationOf(lang)];
  const pattern = patterns.get(notation) ?? patternOf(notation);
  const found: WrittenMoney[] = [];
  let end = 0;
  pattern.lastIndex = 0;
  for (let match = pattern.exec(plain); match; match = pattern.exec(plain)) {
    const [, signBefore, after, code = "", first, signAfter] = match;
    const [sign, written] = [signBefore ?? signAfter ?? "", after ?? first ?? ""];
    const named = narrowSign(CURRENCIES.has(code) ? code : "") === sign || notation.signs.has(code) ? code : sign;
    const currency = currencyOf(named, notation, expected);
    // A rare code is money where it has its currency's decimals, or thousands: "KWD 1.250", but not "TOP 10".
    const isMoney = notation.signs.has(sign) || (currency && (currency === expected || /[., ]\d{2,3}$/.test(written)));
    const money = isMoney && amountOf(written, currency, !!signBefore, lang);
    if (!isMoney) pattern.lastIndex = match.index + (signBefore ?? written).length;
    if (!money) continue;
    const before = plain.slice(end, match.index);
    end = pattern.lastIndex -= named === code ? 0 : code.length;
    Object.assign(found.at(-1) ?? {}, { after: before });
    found.push({ ...money, currency, before, after: plain.slice(end) });
  }
  return found;
}

export const moneyIn = (text: string, lang = ""): Money[] =>
  writtenMoneyIn(text, { lang }).map(({ before: _, after: __, ...money }) => money);

/** A price of structured data, which should be a plain number and often is not. */
export function statedAmount(text: string | undefined): number | undefined {
  if (text === undefined || /^\d+(\.\d+)?$/.test(text)) return text === undefined ? undefined : Number(text);
  const digits = RegExp(`^\\D{0,4}?(${DIGITS})\\D{0,4}$`).exec(plainText(text).trim())?.[1];
  return digits === undefined ? undefined : numberOf(digits, () => false);
}

/** Dollars of two countries may be one currency that was guessed twice. Dollars and euros are not. */
export const mayBeSameCurrency = (a: string | undefined, b: string | undefined): boolean =>
  !a || !b || narrowSign(a) === narrowSign(b);

/** Without the error of binary fractions. */
export const rounded = (amount: number): number => Number(amount.toFixed(6));
