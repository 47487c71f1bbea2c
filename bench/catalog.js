// A filtered, sorted search among 50,000 generated products, beside a scan of the same products as one JSON file.
import { deflateSync, inflateSync } from "node:zlib";
import { createAccess } from "../dist/core/access.js";
import { snapshotOf } from "../dist/core/snapshot.js";
import { searchCatalog } from "../dist/packs/shop/catalog/search.js";
import { writeCatalog } from "../dist/packs/shop/catalog/write.js";
import { judge, median } from "./support/servers.js";

const COUNT = 50_000;
const RUNS = 21;
const COLOURS = "black white blue red green grey brown pink".split(" ");
const KINDS = "shirt jacket lamp kettle chair boot scarf rug mug tent drill clock".split(" ");
const QUERIES = [
  { query: "blue shirt", maxPrice: 80, inStock: true, sort: "price" },
  { query: "black lamps", category: "lamp", minPrice: 20, sort: "-price" },
  { query: "red cotton jacket", inStock: true },
  { minPrice: 10, inStock: true, sort: "-price" },
];

let seed = 15;
function random() {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed / 2_147_483_647;
}
const oneOf = (list) => list[Math.floor(random() * list.length)];
/** Of 30,000 words, a few are common. */
const word = () =>
  random() < 0.02
    ? "cotton"
    : `${(Math.floor(30_000 ** random()) * 7919).toString(26)}`.replace(/\d/g, (digit) => "qrstuvwxyz"[digit]);
const words = (count) => Array.from({ length: count }, word).join(" ");
const products = Array.from({ length: COUNT }, (_, i) => {
  const kind = oneOf(KINDS);
  const title = `${words(2)} ${oneOf(COLOURS)} ${kind}`;
  return {
    path: `/products/${title.replaceAll(" ", "-")}-${i}`,
    title,
    description: words(40),
    category: `Range ${Math.floor(random() * 20)} / ${kind}`,
    price: Math.round(300 * 200 ** random()) / 100,
    currency: "EUR",
    inStock: random() < 0.85,
  };
});

const files = new Map();
const deflate = (bytes) => deflateSync(bytes, { level: 5 });
await writeCatalog(
  { aliases: new Map(), deflate, write: (name, bytes) => files.set(`s/shop/${name}`, bytes) },
  products,
);
const oneFile = deflate(JSON.stringify(products));

function openShop() {
  const shop = { bytes: 0 };
  const snapshot = snapshotOf({ id: "s" }, async (name) => {
    shop.bytes += files.get(name).length;
    return files.get(name);
  });
  const access = createAccess({ exclude: [], actions: [], safe: [] });
  shop.search = (input) =>
    searchCatalog(input, { origin: "https://shop.example", maxChars: 6000, access, snapshot: async () => snapshot });
  return shop;
}

async function cpuMs(work) {
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    const before = process.cpuUsage();
    await work();
    const { user, system } = process.cpuUsage(before);
    times.push((user + system) / 1000);
  }
  return median(times);
}

const parsed = JSON.parse(inflateSync(oneFile));
const scan = ({ query = "", minPrice = 0, maxPrice = Infinity, inStock }) => {
  const patterns = query.split(" ").map((asked) => RegExp(asked.replace(/s$/, ""), "i"));
  return parsed
    .filter((product) => product.price >= minPrice && product.price <= maxPrice && (!inStock || product.inStock))
    .filter(({ title, description }) => patterns.every((pattern) => pattern.test(title) || pattern.test(description)))
    .sort((a, b) => a.price - b.price);
};

const rows = [];
for (const input of QUERIES) {
  const warm = openShop();
  const { count } = await warm.search(input);
  const [ms, coldMs, scanMs] = [
    await cpuMs(() => warm.search(input)),
    await cpuMs(() => openShop().search(input)),
    await cpuMs(() => scan(input)),
  ];
  rows.push({
    query: input.query ?? "",
    count,
    ms,
    coldMs,
    "of a scan": +(ms / scanMs).toFixed(2),
    kB: Math.round(warm.bytes / 1000),
    "of one file": +(warm.bytes / oneFile.length).toFixed(3),
  });
}
console.table(rows);
const most = (key) => Math.max(...rows.map((row) => row[key]));
judge("under 50 ms of CPU on a server", `${most("ms")} ms; ${most("coldMs")} ms with nothing cached`, most("ms") < 50);
judge("at most 300 kB cold on a static host", `${most("kB")} kB`, most("kB") <= 300);
