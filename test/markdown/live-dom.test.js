import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { describe, expect, test } from "vitest";
import { openTab } from "../support/browser.js";
import { hasShared, siteFolder } from "../support/shared.js";
import { PAGE_URL, pageOf } from "./convert.js";
import { MEANINGS } from "./meanings.js";

const bundle = await build({
  stdin: {
    contents: `import { readLiveDom } from "./live-dom/read.ts"; import { convertPage } from "./page.ts";
      window.readPage = (url, root = document) => convertPage(readLiveDom(root), new URL(url));`,
    resolveDir: fileURLToPath(new URL("../../src/text", import.meta.url)),
  },
  bundle: true,
  write: false,
  metafile: true,
});

async function open(html) {
  const { page } = await openTab(undefined, { host: "none" });
  await page.setContent(html);
  await page.evaluate(bundle.outputFiles[0].text);
  return { page, read: () => page.evaluate((url) => window.readPage(url), PAGE_URL.href) };
}

test("browsers are sent no HTML parser", () => {
  expect(Object.keys(bundle.metafile.inputs).filter((file) => /htmlparser2|@exodus/.test(file))).toEqual([]);
});

test("reads what the visitor sees, and changes nothing", async () => {
  const { page, read } =
    await open(`<title>Pots</title><style>.gone{display:none} .ghost{visibility:hidden} .own{display:block}
    .spoken{position:absolute;width:1px;height:1px;overflow:hidden} .parked{position:absolute;left:-9999px}</style>
    <main><h1>Pots</h1><p class="gone">no<script type="application/ld+json">{"a":1}</script></p><p class="ghost">no</p>
    <p class="spoken">no</p><p class="parked">no</p><p class="hidden">Shown</p><p>Size<span class="own">large</span></p>
    <details><summary>More</summary>Folded</details><div role="tabpanel" class="gone">Tab</div>
    <h2><button aria-controls="so">Why?</button></h2><div id="so" class="gone">So.</div>
    <p><math><semantics><mi>x</mi><annotation encoding="application/x-tex">x^2</annotation></semantics></math></p>
    <pot-card><template shadowrootmode="open"><h2><slot name="title"></slot></h2><slot>Fallback</slot></template>
    <span slot="title">Slotted</span><span slot="absent">no</span></pot-card>
    <form>${["id", "localName", "matches", "childNodes"].map((name) => `<input type="checkbox" name="${name}">`).join("")}Ordered</form></main>`);
  await page.evaluate(() => {
    window.changes = [];
    new MutationObserver((records) => window.changes.push(...records)).observe(document, {
      subtree: true,
      childList: true,
      attributes: true,
    });
  });

  const { markdown, jsonLd } = await read();
  expect(markdown.split("\n\n")).toEqual([
    "# Pots",
    "Shown",
    "Size large",
    "**More**",
    "Folded",
    "Tab",
    "## Why?",
    "So.",
    "$x^2$",
    "## Slotted",
    "Ordered",
  ]);
  expect(jsonLd).toEqual(['{"a":1}']);
  expect(await page.evaluate(() => window.changes.length)).toBe(0);
});

test("nothing the visitor typed is read", async () => {
  const { page, read } = await open(
    "<main><p>Write to us.</p><input><textarea></textarea><div contenteditable><p>draft</p></div></main>",
  );
  for (const field of ["input", "textarea", "[contenteditable]"]) await page.fill(field, "secret");
  expect((await read()).markdown).toBe("Write to us.");
});

test("a page nested past the limit is refused", async () => {
  const { page, read } = await open("<main></main>");
  await page.evaluate(() => {
    let parent = document.querySelector("main");
    for (let depth = 0; depth < 600; depth++) parent = parent.appendChild(document.createElement("span"));
  });
  await expect(read()).rejects.toThrow("nest more than 512");
});

test.for(Object.entries(MEANINGS))("%s keeps its meaning in the live page", async ([, [body, wanted]]) => {
  expect((await (await open(`<main>${body}</main>`)).read()).markdown).toBe(wanted);
});

describe.skipIf(!hasShared)("on real pages", () => {
  test.each([
    ["python", "library/json.html"],
    ["apache", "en/mod/mod_alias.html"],
    ["reference", "ch03.ja.html"],
  ])("the browser and the server agree on %s", async (site, path) => {
    const html = readFileSync(`${siteFolder(site)}/${path}`, "utf8");
    const { markdown, sections } = pageOf(html);
    expect(await (await open(html)).read()).toMatchObject({ markdown, sections });
  });
});
