// How currencies are written beside an amount. CLDR knows most of it, through `Intl`.

/** Codes that are money wherever they stand. Others, such as TOP and AMD, are also words and makers. */
export const TRADED =
  "USD EUR GBP JPY CNY CAD AUD NZD CHF SEK NOK DKK PLN CZK HUF RON INR BRL MXN ZAR SGD HKD KRW TRY RUB UAH AED SAR ILS THB IDR MYR PHP VND TWD NGN KES PKR".split(
    " ",
  );

/** What shops write in any language, and CLDR has in one locale or in none. The first currency is the default. */
export const USUAL_SIGNS: Record<string, string[]> = {
  US$: ["USD"],
  C$: ["CAD", "NIO"],
  AU$: ["AUD"],
  S$: ["SGD"],
  "S/": ["PEN"],
  KSh: ["KES"],
  Ksh: ["KES"],
  Rs: ["INR", "PKR", "LKR", "NPR", "MUR"],
  Rp: ["IDR"],
  RM: ["MYR"],
  zł: ["PLN"],
  Kč: ["CZK"],
  Ft: ["HUF"],
  lei: ["RON", "MDL"],
  руб: ["RUB", "BYN"],
  грн: ["UAH"],
  บาท: ["THB"],
  "د.إ": ["AED"],
  "ر.س": ["SAR"],
  円: ["JPY"],
  元: ["CNY", "TWD", "HKD", "MOP"],
  원: ["KRW"],
};

/** Signs that CLDR lacks, and that are money in one place alone: in German, `2 TL` is two teaspoons. */
export const LOCAL_SIGNS: [locale: RegExp, sign: string, currency: string][] = [
  [/^tr-/, "TL", "TRY"],
  [/^vi-/, "đ", "VND"],
  [/-TW$/, "元", "TWD"],
  [/-HK$/, "元", "HKD"],
  [/-HK$/, "$", "HKD"],
  [/-MO$/, "元", "MOP"],
  [/-NG$/, "N", "NGN"],
];

/** A pattern for any of these signs, the longest first. */
export const anySign = (signs: string[]): string =>
  [...signs]
    .sort((a, b) => b.length - a.length)
    .map((sign) => sign.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"))
    .join("|");
