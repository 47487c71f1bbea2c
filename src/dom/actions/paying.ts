// The step that places an order or pays, which is the visitor's. It is known by the page's structure as well as by words.

import { shorten } from "../../core/shorten.ts";
import { wordTest } from "../../text/action-words.ts";
import { wordsOf } from "../../text/forms/markup.ts";
import { attributeOf, selectAll } from "../forms/elements.ts";
import type { LiveForm } from "../forms/read.ts";
import { CHROME } from "./selectors.ts";

const MAX_AMOUNT_LINE_CHARS = 80;
const CHECKOUT_PATH = /check-?out|payment|billing|kasse|\bpay\b/i;
/** A checkout asks how to pay, or for consent to its terms. */
const CHECKOUT_FIELD =
  "[name*=payment i],[name*=terms i],[name*=agb i],[autocomplete^=billing],[autocomplete^=shipping]";
const UNIT =
  "(?:\\p{Sc}|\\b(?:USD|EUR|GBP|CHF|JPY|CNY|CAD|AUD|SEK|NOK|DKK|PLN|CZK|RUB|KRW|INR|BRL|MXN|kr)\\b|zł|Kč|руб|円|元|원)";
export const MONEY = new RegExp(`${UNIT}\\s?\\d[\\d.,]*|\\d[\\d.,]*\\s?${UNIT}`, "gu");

const [pays, commits, goesOn, isTotal] = [wordTest("pays"), wordTest("commits"), wordTest("goesOn"), wordTest("total")];

/** The page's last line that gives a total in money. */
export function amountDue(page: Document): string | undefined {
  // A small cart in the header stands on every page, and is no amount that is due there.
  const chrome = new Set(
    [...page.querySelectorAll<HTMLElement>(CHROME)].flatMap(({ innerText }) => innerText.split("\n")),
  );
  const lines = page.body.innerText.split("\n").filter((line) => line.trim() && !chrome.has(line));
  const withNext = (line: string, i: number) => (line.match(MONEY) ? line : `${line} ${lines[i + 1] ?? ""}`);
  const totals = lines.flatMap((line, i) =>
    line.length <= MAX_AMOUNT_LINE_CHARS && /\d/.test(line + lines[i + 1]) && isTotal(line) ? withNext(line, i) : [],
  );
  const last = totals.findLast((line) => line.match(MONEY));
  return last && shorten(last, MAX_AMOUNT_LINE_CHARS);
}

/** `due` gives the page's amount, and is asked only where that decides. */
export function isPayingStep(control: Element, label: string, form: LiveForm | undefined, due: () => unknown): boolean {
  if ([label, ...["id", "name"].map((name) => wordsOf(attributeOf(control, name) ?? ""))].some(pays)) return true;
  if (goesOn(label) || control.matches("a[href]:not([href='#']),[type=checkbox],[type=radio],[role=tab]")) return false;
  const isAtCheckout = CHECKOUT_PATH.test(location.pathname);
  const endsForm = form?.mainButton === control && !form.isSameOriginGet;
  if (commits(label)) return (isAtCheckout && !label.includes(" ")) || !!due();
  return endsForm && (isAtCheckout || selectAll(form.element, CHECKOUT_FIELD).length > 0) && !!due();
}
