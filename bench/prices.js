// The catalogue's reader on the real pages of ../shared/extraction. `--verbose` lists the tuning pages that it gets wrong.
import { readFileSync } from "node:fs";
import { parseHtmlText } from "../dist/text/html.js";
import { readProduct } from "../dist/text/shop/read-product.js";
import { isKeptAside, pages } from "./extraction/pages.js";
import { judge } from "./support/servers.js";

const { about: _, ...labels } = JSON.parse(readFileSync(new URL("prices.json", import.meta.url), "utf8"));
const NOT_FOR_SALE = ["article", "forum", "documentation"];
const note = (line) => process.argv.includes("--verbose") && console.log(line);

const tallies = Object.fromEntries(
  Object.keys(labels).map((split) => [split, { pages: 0, priced: 0, right: 0, wrong: 0 }]),
);
const others = { pages: 0, products: 0 };
for (const page of pages()) {
  const split = Object.keys(labels).find((name) => page.id in labels[name]);
  if (!split && !NOT_FOR_SALE.includes(page.type)) continue;
  const product = readProduct(parseHtmlText(page.html), new URL(page.url || "https://example.com/"));
  if (split) {
    const [truth, tally] = [labels[split][page.id], tallies[split]];
    const isRight = truth !== null && [truth].flat().includes(product?.price);
    tally.pages++;
    tally.priced += truth !== null;
    tally.right += isRight;
    tally.wrong += !isRight && product?.price !== undefined;
    if (split === "tuning" && !isRight && (truth !== null || product?.price))
      note(
        `${page.id} ${page.url}: ${truth}, not ${product ? product.price : "no product"} ${product?.disputedPrice ?? ""}`,
      );
  } else {
    others.pages++;
    others.products += !!product;
    if (product && !isKeptAside(page)) note(`${page.id} ${page.url} is no product: ${product.title}`);
  }
}

console.table(tallies);
const sum = (key) => Object.values(tallies).reduce((total, tally) => total + tally[key], 0);
const share = (part, whole) => [`${part} of ${whole}, ${((100 * part) / whole).toFixed(1)}%`, part / whole];
const [[right, rightShare], [wrong, wrongShare], [mistaken, falseShare]] = [
  share(sum("right"), sum("priced")),
  share(sum("wrong"), sum("pages")),
  share(others.products, others.pages),
];
judge("85% of shown prices are read", right, rightShare >= 0.85);
judge("at most 2% get a wrong price", wrong, wrongShare <= 0.02);
judge("at most 1% of other pages yield a product", mistaken, falseShare <= 0.01);
