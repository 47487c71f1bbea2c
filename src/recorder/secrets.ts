// What a recording must not hold, wherever it was typed or stands.
import { WITHHELD } from "../core/recording.ts";
import { secretIn } from "../text/forms/judge.ts";
import { wordsOf } from "../text/forms/markup.ts";

const KEY_NAME =
  /token|secret|nonce|[cx]srf|sectok|signature|credential|\b(api|access|private|licen[cs]e) ?key\b|\b(sid|sig|auth|key|session( ?id)?|\w*sessid)\b/;
/** Long, unbroken, and of both letters and digits. */
const TOKEN = /(?=\w*\d)(?=\w*[a-z])\w{20,}|\b[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}\b/i;

function passesLuhn(digits: string): boolean {
  const terms = [...digits].reverse().map((digit, i) => Number(digit) * (1 + (i % 2)));
  return terms.reduce((sum, term) => sum + (term > 9 ? term - 9 : term), 0) % 10 === 0;
}

const holdsCardNumber = (text: string) =>
  (text.match(/\d([ -]?\d){12,18}/g) ?? []).some((number) => passesLuhn(number.replace(/\D/g, "")));

export const looksSecret = (text: string): boolean => TOKEN.test(text) || holdsCardNumber(text);
export const namesSecret = (naming: string): boolean => !!secretIn(naming) || KEY_NAME.test(wordsOf(naming));

export function withoutSecrets({ pathname, search, hash }: Pick<URL, "pathname" | "search" | "hash">): string {
  const pairs = search
    .slice(1)
    .split("&")
    .filter((pair) => pair && !namesSecret(pair.split("=")[0] ?? "") && !looksSecret(pair));
  const cleaned = (path: string) => path.replace(/[^/#!?&=]+/g, (part) => (looksSecret(part) ? WITHHELD : part));
  // Any other fragment is a place on the page, or carries a sign-in's token.
  const route = /^#[/!]/.test(hash) ? cleaned(hash.replace(/\?.*/, "")) : "";
  return cleaned(pathname.replace(/;[^/]*/g, "")) + (pairs.length > 0 ? `?${pairs.join("&")}` : "") + route;
}
