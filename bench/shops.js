// The whole catalogue of two real shops, beside what each shop's database holds. `--only=oscar` runs one.
// `--origin=URL --port=N` uses a copy that is running, whose public address has that port.
import { freePort, judge, option, startToolfront } from "./support/servers.js";
import { startSharedSite } from "./support/shared-site.js";

const OWNER = { email: "owner@example.test", password: "owner-test-pass" };
const json = async (url, init) => (await fetch(url, init)).json();

/** Each gives every thing that can be bought: whether an address is its page, its price, and its stock. */
const SHOPS = {
  oscar: {
    script: ["apps/oscar.sh", []],
    currency: "GBP",
    records: async (origin) =>
      (await json(`${origin}/__state`)).stock.map((record) => ({
        name: record.partner_sku,
        isAt: (path) => path.endsWith(`_${record.product_id}/`),
        price: Number(record.price),
        inStock: record.num_in_stock > (record.num_allocated ?? 0),
      })),
  },
  evershop: {
    script: ["app.sh", ["evershop"]],
    currency: "USD",
    async records(origin) {
      const post = (body, cookie = "") => ({
        method: "POST",
        headers: { "content-type": "application/json", cookie },
        body: JSON.stringify(body),
      });
      // Only the owner's API lists what is sold out.
      const { headers } = await fetch(`${origin}/admin/user/login`, post(OWNER));
      const cookie = headers
        .getSetCookie()
        .map((line) => line.split(";")[0])
        .join("; ");
      const fields = "sku url price{regular{value}} inventory{isInStock}";
      const query = `{products(filters:[{key:"limit",operation:eq,value:"200"}]){items{${fields} variantGroup{items{product{${fields}}}}}}}`;
      const { items } = (await json(`${origin}/api/admin/graphql`, post({ query }, cookie))).data.products;
      const all = items.flatMap((item) => [item, ...(item.variantGroup?.items.map(({ product }) => product) ?? [])]);
      return [...new Map(all.map((item) => [item.sku, item])).values()].map(({ sku, url, price, inventory }) => ({
        name: sku,
        isAt: (path) => path === new URL(url, origin).pathname,
        price: price.regular.value,
        inStock: inventory.isInStock,
      }));
    },
  },
};

/** What an agent can find: each product, or else its variants. */
async function catalogueOf({ url }) {
  const call = (name, input) =>
    json(`${url}/.webmcp/call/${name}?${new URLSearchParams({ input: JSON.stringify(input) })}`);
  const entries = new Map();
  let cursor;
  do {
    const { products, nextCursor } = await call("search_catalog", { cursor });
    for (const { id } of products) {
      const product = await call("get_product", { id });
      const { currency, description, category, variants } = product;
      for (const entry of variants.length > 0 ? variants : [product])
        entries.set(entry.id, { currency, description, category, isVariant: variants.length > 0, ...entry });
    }
    cursor = nextCursor;
  } while (cursor);
  return [...entries.values()];
}

/** The addresses that the shop links, found without Toolfront. */
async function linkedPaths(origin) {
  const paths = new Set(["/"]);
  for (const path of paths) {
    const html = await (await fetch(origin + path)).text();
    for (const [, linked] of html.matchAll(/<a [^>]*href="(?:http:\/\/127\.0\.0\.1:\d+)?(\/[^"#?&]*(?:\?page=\d+)?)"/g))
      if (paths.size < 200) paths.add(linked);
  }
  return [...paths];
}

const rows = {};
for (const [name, { script, currency, records }] of Object.entries(SHOPS)) {
  if ((option("only") ?? name) !== name) continue;
  const port = Number(option("port") ?? (await freePort()));
  const origin = option("origin")
    ? { url: option("origin") }
    : await startSharedSite(...script, `http://127.0.0.1:${port}`);
  const site = await startToolfront(origin.url, {}, port);
  const [entries, truth, linked] = [await catalogueOf(site), await records(origin.url), await linkedPaths(origin.url)];
  const pairs = entries.map((entry) => [entry, truth.find(({ isAt }) => isAt(entry.id))]);
  const wrong = (isWrong) => pairs.filter(([entry, record]) => record && isWrong(entry, record)).map(([{ id }]) => id);
  const faults = {
    invented: pairs.filter(([, record]) => !record).map(([{ id }]) => id),
    "wrong price": wrong((entry, { price }) => entry.price !== price || entry.currency !== currency),
    "wrong stock": wrong((entry, { inStock }) => entry.inStock !== inStock),
    missing: truth
      .filter(({ isAt }) => linked.some(isAt) && !entries.some(({ id }) => isAt(id)))
      .map(({ name }) => name),
  };
  const having = (key) => entries.filter((entry) => entry[key]).length;
  rows[name] = {
    records: truth.length,
    linked: truth.filter(({ isAt }) => linked.some(isAt)).length,
    found: entries.length,
    ...Object.fromEntries(Object.entries(faults).map(([fault, ids]) => [fault, ids.length])),
    variants: having("isVariant"),
    described: having("description"),
    "in a category": having("category"),
  };
  const all = Object.values(faults).flat();
  judge(
    `${name}'s catalogue is its database's`,
    all.slice(0, 5).join(", ") || "no fault",
    all.length === 0 && entries.length > 0,
  );
  site.stop();
  await origin.stop?.();
}
console.table(rows);
