// Prices as shops write them.

export interface Money {
  amount: number;
  /** ISO 4217. Absent where a sign such as `kr` leaves it open. */
  currency?: string;
}

const CODES =
  "USD EUR GBP JPY CNY CAD AUD NZD CHF SEK NOK DKK PLN CZK HUF RON INR BRL MXN ZAR SGD HKD KRW TRY RUB UAH AED SAR ILS THB IDR MYR PHP VND TWD".split(
    " ",
  );
const SIGNS: Record<string, string> = {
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
    Rp: "IDR",
    RM: "MYR",
    円: "JPY",
    元: "CNY",
    원: "KRW",
  },
};
/** Signs that several countries use, by the page's language or region. */
const SHARED_SIGNS: Record<string, [RegExp, string][]> = {
  $: [
    [/-CA$/i, "CAD"],
    [/-AU$/i, "AUD"],
    [/-NZ$/i, "NZD"],
    [/-SG$/i, "SGD"],
    [/-MX$/i, "MXN"],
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

const SIGN = [...Object.keys(SIGNS), ...Object.keys(SHARED_SIGNS), "￥", "kr."]
  .sort((a, b) => b.length - a.length)
  .map((sign) => sign.replace(/[$.]/g, "\\$&"))
  .join("|");
const NUMBER = String.raw`\d{1,3}(?:(?:[.,'’ ]\d{3}|,\d\d(?=,\d))+)(?:[.,]\d{1,2})?(?!\d)|\d{1,9}(?:[.,]\d{1,2})?(?!\d)`;
const MONEY = RegExp(
  String.raw`(?<![A-Za-z])(${SIGN}) ?(${NUMBER})(?: ?(${CODES.join("|")})\b)?|(?<![\d.,])(${NUMBER})(?:[.,][-–])? ?(${SIGN})(?![A-Za-z]|\d)`,
  "g",
);

/** The last point or comma is the decimal one, unless three digits follow it. */
function numberOf(digits: string): number {
  const [, whole = "", decimals = "0"] = /^(.*?)(?:[.,](\d{1,2}))?$/.exec(digits) ?? [];
  return Number(`${whole.replace(/\D/g, "")}.${decimals}`);
}

function currencyOf(sign: string, lang: string): string | undefined {
  const shared = SHARED_SIGNS[sign.normalize("NFKC").replace(/^kr\.$/, "kr")];
  return SIGNS[sign] ?? shared?.find(([pattern]) => pattern.test(lang))?.[1];
}

/** Every amount in a text that has a currency beside it. */
export function moneyIn(text: string, lang = ""): Money[] {
  if (!/\d/.test(text)) return [];
  return [...text.replace(/\s+/g, " ").matchAll(MONEY)].map(([, before, after, code, first, sign]) => ({
    amount: numberOf(after ?? first ?? ""),
    currency: code ?? currencyOf(before ?? sign ?? "", lang),
  }));
}

/** A price of structured data, which should be a plain number and often is not. */
export function statedAmount(text: string | undefined): number | undefined {
  if (text === undefined || /^\d+(\.\d+)?$/.test(text)) return text === undefined ? undefined : Number(text);
  const digits = RegExp(`^\\D{0,4}?(${NUMBER})\\D{0,4}$`).exec(text.trim())?.[1];
  return digits === undefined ? undefined : numberOf(digits);
}
