// What the tool definitions cost on typical pages of five sites, against the first release's figures in
// definitions-baseline.json. `--cli=PATH --save` measures another build and stores it as the baseline.
import { readFileSync, writeFileSync } from "node:fs";
import { launchChromium } from "../dist/node/browser/chromium.js";
import { PageTools } from "../dist/node/browser/page-tools.js";
import { siteFolder } from "../test/support/shared.js";
import { Ledger } from "./agent/ledger.js";
import { startPhpSite } from "./support/php-site.js";
import { freePort, judge, option, startToolfront } from "./support/servers.js";

const GROWTH_BUDGET = 15;
const BASELINE = new URL("definitions-baseline.json", import.meta.url);
const PHP_SITES = ["dokuwiki", "wordpress"];
const PAGES = {
  python: ["/", "/library/json.html", "/tutorial/classes.html"],
  apache: ["/en/index.html", "/en/mod/mod_rewrite.html", "/en/howto/htaccess.html"],
  reference: ["/index.en.html", "/ch02.en.html", "/ch03.ja.html"],
  dokuwiki: ["/doku.php?id=start", "/doku.php?id=wiki:syntax", "/doku.php?id=wiki:welcome"],
  wordpress: ["/", "/2022/10/contact-information/", "/sample-page/"],
};

async function startSite(name) {
  if (!PHP_SITES.includes(name)) return startToolfront(siteFolder(name));
  const port = await freePort();
  const origin = await startPhpSite(name, `http://127.0.0.1:${port}`);
  const { url, stop } = await startToolfront(origin.url, {}, port);
  return { url, stop: () => Promise.all([stop(), origin.stop()]) };
}

// The sites name other hosts, and the benchmark stays on this machine.
const browser = await launchChromium({}, { proxy: { server: "http://127.0.0.1:9", bypass: "127.0.0.1" } });

async function measure(url) {
  const page = await browser.newPage();
  const tools = await PageTools.attach(page);
  const response = await page.goto(url);
  await tools.settle();
  if (!response.ok() || tools.list().length === 0)
    throw new Error(`${url} answers ${response.status()}, or has no tools.`);
  const ledger = new Ledger();
  ledger.define(tools.list());
  const names = tools.list().map(({ name }) => name);
  await page.close();
  return { tokens: ledger.definitions, tools: names };
}

const measured = {};
for (const [site, paths] of Object.entries(PAGES).filter(([name]) => name === (option("site") ?? name))) {
  const { url, stop } = await startSite(site);
  measured[site] = {};
  for (const path of paths) measured[site][path] = await measure(url + path);
  await stop();
}
await browser.close();

const baseline = JSON.parse(readFileSync(BASELINE, "utf8"));
if (process.argv.includes("--save"))
  writeFileSync(BASELINE, `${JSON.stringify(Object.assign(baseline, measured), null, 2)}\n`);

const tokensOf = (pages) => Object.values(pages).reduce((sum, { tokens }) => sum + tokens, 0);
console.table(
  Object.entries(measured).flatMap(([site, pages]) =>
    Object.entries(pages).map(([path, { tokens, tools }]) => {
      const before = baseline[site][path];
      const added = tools.filter((name) => !before.tools.includes(name)).join(" ");
      return { site, path, baseline: before.tokens, tokens, "added tools": added };
    }),
  ),
);
for (const [site, pages] of Object.entries(measured)) {
  const growth = 100 * (tokensOf(pages) / tokensOf(baseline[site]) - 1);
  judge(`at most ${GROWTH_BUDGET}% more tokens on ${site}`, `${growth.toFixed(1)}%`, growth <= GROWTH_BUDGET);
}
