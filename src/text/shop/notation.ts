// How one locale writes money, asked of `Intl` once.
import { LOCAL_SIGNS, TRADED, USUAL_SIGNS } from "../currencies.ts";

const MAX_LOCALES = 32;
/** In any language, beside the page's own. English shops in South Asia use words that CLDR only abbreviates. */
const SCALE_LOCALES = ["en", "ja", "zh-TW", "zh", "ko"];
const USUAL_SCALES = { lakh: 1e5, lakhs: 1e5, lac: 1e5, crore: 1e7, crores: 1e7, cr: 1e7, 千: 1e3 };

export interface Notation {
  /** Each sign's currency. Undefined where several use it, and the locale does not say which. */
  signs: Map<string, string | undefined>;
  /** The signs that the page's region gives a meaning of its own. */
  regional: Set<string>;
  /** Words such as "million" and 万, in lower case. */
  scales: Map<string, number>;
  decimal: string;
  isSignFirst: boolean;
}

/** One spelling for widths, spaces and digits, without the marks that right-to-left text puts around an amount. */
export const plainText = (text: string): string =>
  text
    .replace(/[\p{Bidi_Control}\u200b]/gu, "")
    .replace(/[\uff01-\uffe6]/g, (wide) => wide.normalize("NFKC"))
    .replace(/(?![0-9])\p{Nd}/gu, asciiDigit)
    .replace(/\s+/g, " ");

/** Unicode keeps each script's digits in a run from 0 to 9. */
function asciiDigit(digit: string): string {
  let [code, value] = [digit.codePointAt(0) ?? 0, 0];
  while (/\p{Nd}/u.test(String.fromCodePoint(--code))) value++;
  return `${value % 10}`;
}

function cached<T>(make: (key: string) => T, limit = Infinity): (key: string) => T {
  const known = new Map<string, T>();
  return (key) => {
    if (known.has(key)) return known.get(key) as T;
    if (known.size >= limit) known.clear();
    const value = make(key);
    known.set(key, value);
    return value;
  };
}

const formatOf = (locale: string, currency: string, currencyDisplay: "symbol" | "narrowSymbol" = "symbol") =>
  new Intl.NumberFormat(locale, { style: "currency", currency, currencyDisplay, numberingSystem: "latn" });

const partOf = (parts: Intl.NumberFormatPart[], wanted: string) => parts.find(({ type }) => type === wanted)?.value;

const signIn = (format: Intl.NumberFormat) =>
  plainText(partOf(format.formatToParts(1), "currency") ?? "").replace(/\.$/, "");

export const CURRENCIES = new Set(Intl.supportedValuesOf("currency"));

/** `$` for every dollar and peso. */
export const narrowSign = cached((currency) =>
  CURRENCIES.has(currency) ? signIn(formatOf("en", currency, "narrowSymbol")) : currency,
);

export const decimalsOf = cached((currency) =>
  CURRENCIES.has(currency) ? formatOf("en", currency).resolvedOptions().maximumFractionDigits : undefined,
);

/** The locale's signs, without plain codes. One that it gives to two currencies means neither. */
const signsIn = cached((locale) => {
  const signs: Notation["signs"] = new Map();
  for (const currency of CURRENCIES) {
    const sign = signIn(formatOf(locale, currency));
    if (sign && !CURRENCIES.has(sign)) signs.set(sign, signs.has(sign) ? undefined : currency);
  }
  return signs;
}, MAX_LOCALES);

/** What a reader anywhere takes for money: a currency's symbol, but no bare letters such as `R`. */
const worldSigns = cached(() => {
  const signs: Notation["signs"] = new Map();
  for (const currency of CURRENCIES) {
    const sign = narrowSign(currency);
    if (/\p{Sc}|^kr$/u.test(sign)) signs.set(sign, signs.has(sign) ? undefined : currency);
  }
  for (const [sign, currency] of signsIn("en")) if (sign !== "$") signs.set(sign, currency);
  for (const [sign, [currency]] of Object.entries(USUAL_SIGNS)) signs.set(sign, currency);
  for (const code of TRADED) signs.set(code, code);
  return signs;
});

function scalesIn(locale: string): [string, number][] {
  return (["short", "long"] as const).flatMap((compactDisplay) => {
    const format = new Intl.NumberFormat(locale, { notation: "compact", compactDisplay, numberingSystem: "latn" });
    // Several counts, for the word's plural forms.
    const amounts = [3, 4, 5, 6, 7, 8, 9].flatMap((power) => [1, 2, 5].map((count) => count * 10 ** power));
    return amounts.flatMap((amount): [string, number][] => {
      const parts = format.formatToParts(amount);
      const [word, count] = [partOf(parts, "compact")?.toLowerCase(), Number(partOf(parts, "integer"))];
      // One letter may be a size or a unit.
      const isWord = word && count && !partOf(parts, "group") && !/^[a-z]\.?$/.test(word);
      return isWord ? [[plainText(word), amount / count]] : [];
    });
  });
}

/** A page's `lang` may be anything, and `Intl` would fall back on the machine's own locale. */
function localeOf(lang: string): Intl.Locale {
  try {
    return new Intl.Locale(Intl.NumberFormat.supportedLocalesOf(lang.trim().replaceAll("_", "-"))[0] ?? "en");
  } catch {
    return new Intl.Locale("en");
  }
}

export const notationOf = cached((lang): Notation => {
  const locale = localeOf(lang);
  const { baseName, language } = locale;
  const [ofLanguage, own] = [signsIn(language), new Map(signsIn(baseName))];
  const place = `${language}-${locale.maximize().region}`;
  for (const [where, sign, currency] of LOCAL_SIGNS) if (where.test(place)) own.set(sign, currency);
  const parts = formatOf(baseName, "XTS").formatToParts(1.5);
  const types = parts.map(({ type }) => type);
  return {
    signs: new Map([...worldSigns(""), ...ofLanguage, ...own]),
    regional: new Set([...own].flatMap(([sign, currency]) => (ofLanguage.get(sign) === currency ? [] : sign))),
    scales: new Map([...Object.entries(USUAL_SCALES), ...[...SCALE_LOCALES, baseName].flatMap(scalesIn)]),
    decimal: partOf(parts, "decimal") ?? ".",
    isSignFirst: types.indexOf("currency") < types.indexOf("integer"),
  };
}, MAX_LOCALES);
