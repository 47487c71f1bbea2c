// Prices as shops write them.
import { ALL_SIGNS, anySign, CODES, LOCAL_SIGNS, SHARED_SIGNS, SIGNS } from "../currencies.ts";

export interface Money {
  amount: number;
  /** ISO 4217. Absent where a sign such as `kr` leaves it open. */
  currency?: string;
}

const SIGN = anySign([...ALL_SIGNS, "￥", "kr."]);
const NUMBER = String.raw`\d{1,3}(?:(?:[.,'’ ]\d{3}|,\d\d(?=,\d))+)(?:[.,]\d{1,2})?(?!\d)|\d{1,9}(?:[.,]\d{1,2})?(?!\d)`;
const MONEY = RegExp(
  String.raw`(?<![A-Za-z])(${SIGN}) ?(${NUMBER})(?: ?(${CODES.join("|")})\b)?|(?<![\d.,])(${NUMBER})(?:[.,][-–])? ?(${SIGN})(?![\p{Script=Latin}\d])`,
  "gu",
);

/** The last point or comma is the decimal one, unless three digits follow it. */
function numberOf(digits: string): number {
  const [, whole = "", decimals = "0"] = /^(.*?)(?:[.,](\d{1,2}))?$/.exec(digits) ?? [];
  return Number(`${whole.replace(/\D/g, "")}.${decimals}`);
}

function currencyOf(sign: string, lang: string): string | undefined {
  const shared = SHARED_SIGNS[sign.normalize("NFKC").replace(/^kr\.$/, "kr")];
  return SIGNS[sign] ?? LOCAL_SIGNS[sign]?.[1] ?? shared?.find(([pattern]) => pattern.test(lang))?.[1];
}

/** Every amount in a text that has a currency beside it. */
export function moneyIn(text: string, lang = ""): Money[] {
  if (!/\d/.test(text)) return [];
  // Right-to-left shops put direction marks between an amount and its sign.
  const plain = text.replace(/\p{Bidi_Control}/gu, "").replace(/\s+/g, " ");
  return [...plain.matchAll(MONEY)].flatMap(([, signBefore, after, code, first, signAfter]) => {
    const sign = signBefore ?? signAfter ?? "";
    if (LOCAL_SIGNS[sign]?.[0].test(lang) === false) return [];
    return { amount: numberOf(after ?? first ?? ""), currency: code ?? currencyOf(sign, lang) };
  });
}

/** A price of structured data, which should be a plain number and often is not. */
export function statedAmount(text: string | undefined): number | undefined {
  if (text === undefined || /^\d+(\.\d+)?$/.test(text)) return text === undefined ? undefined : Number(text);
  const digits = RegExp(`^\\D{0,4}?(${NUMBER})\\D{0,4}$`).exec(text.trim())?.[1];
  return digits === undefined ? undefined : numberOf(digits);
}
