// HTML to Markdown on five real sites: what is kept, what leaks, and CPU time beside the peers.

import { fileURLToPath } from "node:url";
import { Readability } from "@mozilla/readability";
import { Defuddle } from "defuddle/node";
import { build } from "esbuild";
import sniffEncoding from "html-encoding-sniffer";
import { parseHTML } from "linkedom";

import TurndownService from "turndown";
import { gfm } from "turndown-plugin-gfm";
import { faultsOf, groundTruth } from "./markdown-score.js";
import { SITES } from "./markdown-sites.js";
import { judge } from "./support/servers.js";

const PAGES_PER_SITE = { python: 20, apache: 30, reference: 4, dokuwiki: 5, wordpress: 18 };
const ROUNDS = 5;
const KINDS = ["headings", "code", "cells", "paragraphs"];
const TARGETS = { Turndown: 5, "Readability + Turndown": 15, Defuddle: 40 };

async function importBundled(contents, options) {
  const stdin = { contents, resolveDir: fileURLToPath(new URL(".", import.meta.url)) };
  const { outputFiles } = await build({
    stdin,
    bundle: true,
    format: "esm",
    platform: "node",
    write: false,
    target: "node20",
    ...options,
  });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`);
}

const toolfront = await importBundled(
  ["html", "page", "template"].map((name) => `export * from "../src/text/${name}.ts";`).join(""),
);
// mdream's native binding needs Node 22; its WebAssembly build is the same engine.
const mdream = await importBundled('export * from "mdream";', {
  conditions: ["workerd"],
  loader: { ".wasm": "binary" },
});
const turndown = new TurndownService({ headingStyle: "atx", codeBlockStyle: "fenced" })
  .use(gfm)
  .remove(["script", "style"]);
// Without this rule Turndown fences only <pre><code>, which few of these sites write.
turndown.addRule("pre", { filter: "pre", replacement: (_, node) => `\n\n\`\`\`\`\n${node.textContent}\n\`\`\`\`\n\n` });

const ours = ({ html, url }, template) =>
  toolfront.convertPage(toolfront.parseHtmlText(html), new URL(url), { template }).markdown;
const CONVERTERS = {
  Toolfront: (page) => ours(page, page.template),
  "Toolfront, no template": (page) => ours(page),
  Turndown: ({ html }) => turndown.turndown(html),
  "Readability + Turndown": ({ html }) => {
    const article = new Readability(parseHTML(html).document).parse();
    return `# ${article?.title ?? ""}\n\n${turndown.turndown(article?.content ?? "")}`;
  },
  Defuddle: async ({ html, url }) => {
    const { title, content } = await Defuddle(parseHTML(html).document, url, { markdown: true, useAsync: false });
    return `# ${title}\n\n${content}`;
  },
  "mdream (WASM, minimal)": ({ html, url }) => mdream.htmlToMarkdown(html, { origin: url, minimal: true }),
};

const pages = [];
for (const [name, site] of Object.entries(SITES)) {
  const all = await site.load();
  // As in use, the template is learnt from the whole site.
  const template = toolfront.learnTemplate(
    all.map(({ bytes, url }) => toolfront.draftPage(toolfront.parseHtml(bytes), new URL(url))),
  );
  const count = Math.min(PAGES_PER_SITE[name], all.length);
  for (let index = 0; index < count; index++) {
    const { url, bytes } = all[Math.floor(((index + 0.5) * all.length) / count)];
    const html = new TextDecoder(sniffEncoding(bytes, { defaultEncoding: "UTF-8" })).decode(bytes);
    const truth = groundTruth(html, site);
    if (truth.hasContent) pages.push({ site: name, url, html, template, truth });
  }
}

const results = Object.entries(CONVERTERS).map(([name, convert]) => ({ name, convert, times: [], faults: [] }));
// The first round warms each converter up, and its output is checked.
for (let round = 0; round <= ROUNDS; round++) {
  for (const { name, convert, times, faults } of results) {
    // Defuddle takes minutes a round, beside which its warming up is small.
    if (round > 0 && name === "Defuddle") continue;
    const outputs = [];
    const before = process.cpuUsage();
    for (const page of pages) outputs.push(await convert(page));
    const { user, system } = process.cpuUsage(before);
    if (round > 0 || name === "Defuddle") times.push((user + system) / 1000 / pages.length);
    if (round === 0) faults.push(...outputs.map((markdown, index) => faultsOf(markdown, pages[index].truth)));
  }
}

const total = (items, value) => items.reduce((sum, item) => sum + value(item), 0);
const percent = (part, whole) => Number(((100 * part) / whole).toFixed(1));
const expected = (kind) => total(pages, ({ truth }) => truth[kind].length);
const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];
const rows = Object.fromEntries(
  results.map(({ name, faults, times }) => [
    name,
    {
      ...Object.fromEntries(
        KINDS.map((kind) => [
          `${kind} %`,
          percent(expected(kind) - total(faults, (page) => page[kind].length), expected(kind)),
        ]),
      ),
      "pages leaking %": percent(faults.filter(({ leaks }) => leaks.length > 0).length, pages.length),
      "CPU ms/page": Number(median(times).toFixed(2)),
      "x Toolfront": Number((median(times) / median(results[0].times)).toFixed(1)),
    },
  ]),
);

console.log(
  `${pages.length} pages, mean ${Math.round(total(pages, ({ html }) => html.length) / pages.length / 1000)} kB:`,
  KINDS.map((kind) => `${expected(kind)} ${kind}`).join(", "),
);
console.table(rows);
const ourRow = rows.Toolfront;
for (const kind of ["headings", "code", "cells"])
  judge(`at least 99% of ${kind} kept`, `${ourRow[`${kind} %`]}%`, ourRow[`${kind} %`] >= 99);
judge("at most 2% of pages leak", `${ourRow["pages leaking %"]}%`, ourRow["pages leaking %"] <= 2);
for (const [peer, target] of Object.entries(TARGETS))
  judge(`${target}x less CPU than ${peer}`, `${rows[peer]["x Toolfront"]}x`, rows[peer]["x Toolfront"] >= target);
