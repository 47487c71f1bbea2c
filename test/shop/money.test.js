import fc from "fast-check";
import { expect, test } from "vitest";
import { isPrice } from "../../src/text/content/offers.ts";
import { moneyIn } from "../../src/text/shop/money.ts";

test.for([
  ["1.299,00 €", 1299, "EUR"],
  ["¥1,299", 1299, "JPY"],
  ["1 299,50 zł", 1299.5, "PLN"],
  ["CHF 1’299.–", 1299, "CHF"],
  ["₹1,29,999", 129_999, "INR"],
  ["$19.99 CAD", 19.99, "CAD"],
  ["1,299円", 1299, "JPY"],
  ["249 kr", 249, undefined],
  ["AED 1,299.00", 1299, "AED"],
  ["1299 BRL", 1299, "BRL"],
  ["1 299 грн.", 1299, "UAH"],
  ["1,299 บาท", 1299, "THB"],
  ["1.299,00 TL", 1299, "TRY", "tr"],
  ["129.000đ", 129_000, "VND", "vi"],
  ["$1,299", 1299, "TWD", "zh-TW"],
])("%s is read as shops mean it, and counts as content", ([text, amount, currency, lang]) => {
  expect(moneyIn(text, lang)).toEqual([{ amount, currency }]);
  expect(isPrice(text)).toBe(true);
});

test.for([
  ["$0.085", "en", 0.085, "USD"],
  ["1,799 €", "de", 1.799, "EUR"],
  ["1.799 €", "de", 1799, "EUR"],
  ["3万9800円", "ja", 39_800, "JPY"],
  ["₹12.5 Lakh", "en-IN", 1_250_000, "INR"],
  ["1,2 Mio. €", "de", 1_200_000, "EUR"],
  ["KWD 1.250", "en", 1.25, "KWD"],
  ["1,299元", "zh-TW", 1299, "TWD"],
  ["Rs. 1,299", "en-PK", 1299, "PKR"],
  ["$1,299", "en-JM", 1299, "JMD"],
  ["R 1 299,00", "en-ZA", 1299, "ZAR"],
  ["₦12,500", "en", 12_500, "NGN"],
  ["KSh 1,299", "en", 1299, "KES"],
  ["S/ 49.90", "es", 49.9, "PEN"],
  ["١٬٢٩٩٫٥٠ ج.م.", "ar-EG", 1299.5, "EGP"],
  ["$20", "no such language", 20, "USD"],
])("%s on a page in %s is %d %s", ([text, lang, amount, currency]) => {
  expect(moneyIn(text, lang)).toMatchObject([{ amount, currency }]);
});

test.for([
  ["2 TL pro Tasse", "de"],
  ["5 đôi", "vi"],
  ["TOP 10", "en"],
  ["AMD 7600", "en"],
  ["R 2", "en"],
  ["$1.2M", "en"],
  ["1.299 €", "en"],
  ["$1,2,3", "en"],
])("%s is no amount in %s", ([text, lang]) => {
  expect(moneyIn(text, lang)).toEqual([]);
});

test("a version of PHP is not kept as a price", () => {
  expect(isPrice("PHP 8.3")).toBe(false);
});

const PLACES =
  `en-US:USD en-GB:GBP en-CA:CAD fr-CA:CAD en-AU:AUD en-NZ:NZD en-IN:INR hi-IN:INR mr-IN:INR en-PK:PKR ur-PK:PKR
  en-JM:JMD en-ZA:ZAR en-NG:NGN en-KE:KES en-GH:GHS en-SG:SGD en-PH:PHP de-DE:EUR de-AT:EUR de-CH:CHF fr-CH:CHF fr-FR:EUR
  nl-NL:EUR it-IT:EUR es-ES:EUR pt-PT:EUR fi-FI:EUR el-GR:EUR pl-PL:PLN cs-CZ:CZK hu-HU:HUF ro-RO:RON bg-BG:BGN sr-RS:RSD
  sv-SE:SEK da-DK:DKK nb-NO:NOK is-IS:ISK uk-UA:UAH ru-RU:RUB kk-KZ:KZT ka-GE:GEL hy-AM:AMD az-AZ:AZN tr-TR:TRY he-IL:ILS
  ar-AE:AED ar-SA:SAR ar-EG:EGP ar-KW:KWD ar-BH:BHD ar-JO:JOD ar-MA:MAD fr-TN:TND fa-IR:IRR bn-BD:BDT ne-NP:NPR si-LK:LKR
  my-MM:MMK th-TH:THB vi-VN:VND id-ID:IDR ms-MY:MYR ja-JP:JPY ko-KR:KRW zh-CN:CNY zh-TW:TWD zh-HK:HKD pt-BR:BRL es-MX:MXN
  es-AR:ARS es-CL:CLP es-CO:COP es-PE:PEN es-UY:UYU es-CR:CRC es-GT:GTQ sw-TZ:TZS am-ET:ETB fr-SN:XOF`
    .split(/\s+/)
    .map((place) => place.split(":"));
const [LOCALES, CURRENCIES] = [0, 1].map((i) => [...new Set(PLACES.map((place) => place[i]))]);
const UNITS = fc.oneof(...[999, 999_999, 999_999_999].map((max) => fc.integer({ min: 1, max })));

function written(units, locale, currency, currencyDisplay) {
  const format = new Intl.NumberFormat(locale, { style: "currency", currency, currencyDisplay });
  const amount = units / 10 ** format.resolvedOptions().maximumFractionDigits;
  return [format.format(amount), { amount, currency }];
}

test("what Intl writes in a locale's own currency is read back", () => {
  expect(Math.min(LOCALES.length, CURRENCIES.length)).toBeGreaterThanOrEqual(60);
  for (const [locale, currency] of PLACES) {
    const property = fc.property(UNITS, (units) => {
      const [text, money] = written(units, locale, currency);
      expect(moneyIn(text, locale), `${locale} ${text}`).toEqual([money]);
    });
    fc.assert(property, { seed: 28, numRuns: 40 });
  }
});

test("what Intl writes in any currency is read rightly or not at all", () => {
  let [runs, read] = [0, 0];
  for (const locale of LOCALES) {
    const property = fc.property(
      UNITS,
      fc.constantFrom(...CURRENCIES),
      fc.constantFrom("symbol", "code"),
      (units, ...form) => {
        const [text, money] = written(units, locale, ...form);
        const found = moneyIn(text, locale);
        [runs, read] = [runs + 1, read + found.length];
        if (found.length > 0) expect(found, `${locale} ${text}`).toEqual([money]);
      },
    );
    fc.assert(property, { seed: 28, numRuns: 150 });
  }
  expect(read / runs).toBeGreaterThan(0.9);
});
