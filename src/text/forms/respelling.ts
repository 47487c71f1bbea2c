// Whether a field holds what was given, after a mask or an editor has had its way.

const PLAIN_NUMBER = /^-?\d+(\.\d+)?$/;
/** Such as `$1,234.50` or `1.234,50 €`. */
const AMOUNT = /^\D{0,4}?(-?\d+(?:[.,'\s]\d{3})*?)(?:[.,](\d{1,2}|\d{4,}))?\D{0,4}$/;
/** A mask may put a country's calling code first. */
const CALLING_CODE_DIGITS = 3;

const essenceOf = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** Whether `held` differs from `given` only in spacing, punctuation, case, or what a mask always adds. */
export function isRespelling(given: string, held: string): boolean {
  const amount = PLAIN_NUMBER.test(given) ? AMOUNT.exec(held) : null;
  // A point that moves changes the number: a price mask reads 1234 as 12.34.
  if (amount && (amount[2] || given.includes("."))) {
    return Number(`${amount[1]?.replace(/[^-\d]/g, "")}.${amount[2] ?? 0}`) === Number(given);
  }
  const [wanted, found] = [essenceOf(given), essenceOf(held)];
  if (!wanted) return false;
  const hasCallingCode = held.startsWith("+") && !given.startsWith("+");
  return hasCallingCode
    ? found.endsWith(wanted) && found.length - wanted.length <= CALLING_CODE_DIGITS
    : found === wanted;
}
