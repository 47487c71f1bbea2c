// How currencies are written beside an amount.

export const CODES =
  "USD EUR GBP JPY CNY CAD AUD NZD CHF SEK NOK DKK PLN CZK HUF RON INR BRL MXN ZAR SGD HKD KRW TRY RUB UAH AED SAR ILS THB IDR MYR PHP VND TWD".split(
    " ",
  );
export const SIGNS: Record<string, string> = {
  ...Object.fromEntries(CODES.map((code) => [code, code])),
  ...{
    US$: "USD",
    CA$: "CAD",
    C$: "CAD",
    AU$: "AUD",
    A$: "AUD",
    NZ$: "NZD",
    HK$: "HKD",
    S$: "SGD",
    NT$: "TWD",
    MX$: "MXN",
    R$: "BRL",
  },
  ...{
    "€": "EUR",
    "£": "GBP",
    "₹": "INR",
    "Rs.": "INR",
    Rs: "INR",
    "₩": "KRW",
    "₽": "RUB",
    "₺": "TRY",
    "₪": "ILS",
    "฿": "THB",
    "₫": "VND",
    "₱": "PHP",
    "₴": "UAH",
  },
  ...{
    zł: "PLN",
    Kč: "CZK",
    Ft: "HUF",
    lei: "RON",
    "руб.": "RUB",
    руб: "RUB",
    грн: "UAH",
    บาท: "THB",
    "د.إ": "AED",
    "ر.س": "SAR",
    Rp: "IDR",
    RM: "MYR",
    円: "JPY",
    元: "CNY",
    원: "KRW",
  },
};
/** Signs that several countries use, by the page's language or region. */
export const SHARED_SIGNS: Record<string, [RegExp, string][]> = {
  $: [
    [/-CA$/i, "CAD"],
    [/-AU$/i, "AUD"],
    [/-NZ$/i, "NZD"],
    [/-SG$/i, "SGD"],
    [/-MX$/i, "MXN"],
    [/-HK$/i, "HKD"],
    [/-TW$/i, "TWD"],
    [/^(en|$)/i, "USD"],
  ],
  "¥": [
    [/^zh/i, "CNY"],
    [/^/, "JPY"],
  ],
  kr: [
    [/^sv/i, "SEK"],
    [/^da/i, "DKK"],
    [/^n[obn]/i, "NOK"],
  ],
};
/** Signs that are money in one language alone: in German, `2 TL` is two teaspoons. */
export const LOCAL_SIGNS: Record<string, [RegExp, string]> = { TL: [/^tr\b/i, "TRY"], đ: [/^vi\b/i, "VND"] };

export const ALL_SIGNS = Object.keys({ ...SIGNS, ...SHARED_SIGNS, ...LOCAL_SIGNS });

/** A pattern for any of these signs, the longest first. */
export const anySign = (signs: string[]): string =>
  [...signs]
    .sort((a, b) => b.length - a.length)
    .map((sign) => sign.replace(/[$.]/g, "\\$&"))
    .join("|");
