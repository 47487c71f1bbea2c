import {
  chmodSync,
  existsSync,
  linkSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import fc from "fast-check";
import iconv from "iconv-lite";
import { describe, expect, it, vi } from "vitest";
import { parseConfig } from "../../src/config/parse.ts";
import { plan } from "../../src/edge/plan.ts";
import { withoutTag, withTag } from "../../src/node/build/page-tag.ts";
import { digestOf } from "../../src/node/build/record.ts";
import { htmlPage, tempFolder } from "../support/files.js";
import { trialToken } from "../support/trial-token.js";
import { build, RECORD } from "./build.js";
import { ANY_TAG, contentsOf, SITE } from "./site.js";

const { Tree } = createRequire(import.meta.url)("../../dist/node/build/tree.js");
const utf8 = (text) => Buffer.from(text).toString("latin1");

async function built(files, options) {
  const folder = tempFolder(files);
  await build(folder, options);
  return contentsOf(folder);
}

describe("building in place", () => {
  it("adds the tag and nothing else to a page, whatever its charset", async () => {
    const legacy =
      '<HTML><HEAD><META http-equiv="Content-Type" content="text/html; charset=EUC-KR">\r\n<TITLE>주전자</TITLE></HEAD><BODY><H1>주전자</H1><P>구리 주전자를 만듭니다.</BODY>';
    const folder = tempFolder({
      ...SITE,
      "ko.HTM": iconv.encode(legacy, "euc-kr"),
      "bom.html": `\ufeff${htmlPage("Mark", "<p>é</p>")}`,
      "part.html": "<p>A fragment</p>",
    });
    chmodSync(join(folder, "bom.html"), 0o640);
    const before = contentsOf(folder);
    expect(await build(folder)).toMatch(/warning: No tag added to part\.html: it is a fragment/);
    const after = contentsOf(folder);
    for (const [file, text] of Object.entries(before)) {
      expect(after[file].replace(ANY_TAG, "")).toBe(text);
      expect(after[file].match(ANY_TAG)?.length ?? 0, file).toBe(/^(admin|part)/.test(file) ? 0 : 1);
    }
    expect(after["ko.HTM.md"]).toContain(utf8("구리 주전자를"));
    expect(statSync(join(folder, "bom.html")).mode & 0o777).toBe(0o640);
    const added = Object.entries(after).filter(([file]) => !(file in before));
    expect(added.join()).not.toMatch(/CANARY|draft\/index/);
  });

  it("writes each twin under the short addresses that a server answers too", async () => {
    const pages = ["index", "guide/install", "guide/use/index", "both", "both/index", "own"];
    const after = await built({
      ...Object.fromEntries(pages.map((name) => [`${name}.html`, htmlPage(name, `<p>About ${name}.</p>`)])),
      "own.md": "The owner's",
    });
    const titleOf = (file) => /title: (.*)/.exec(after[`${file}.md`])?.[1];
    expect(["index", "guide/install", "guide/use", "guide/use/index", "both"].map(titleOf)).toEqual([
      "index",
      "guide/install",
      "guide/use/index",
      "guide/use/index",
      "both",
    ]);
    expect(after["own.md"]).toBe("The owner's");
  });

  it("gives equal bytes for equal sites, and changes nothing the second time", async () => {
    // With a script, this page would count as an app's empty shell.
    const files = { ...SITE, "short.html": '<!doctype html><title>Hi</title><div id="app"><p>Hello there</p></div>' };
    const folder = tempFolder(files);
    await build(folder);
    const first = contentsOf(folder);
    expect(await build(folder)).toContain("nothing changed");
    expect(contentsOf(folder)).toEqual(first);
    expect(await built(files)).toEqual(first);
  });

  it("ends where a fresh build would, after pages and the config have changed", async () => {
    const folder = tempFolder(SITE);
    await build(folder, { config: { originTrialTokens: [trialToken()] } });
    expect(contentsOf(folder)["index.html"]).toContain(
      `<meta http-equiv="origin-trial" content="${trialToken()}"/><script`,
    );
    rmSync(join(folder, "guide/tea/index.html"));
    const options = { base: "docs", config: { exclude: ["/docs/plans"], packs: { forms: false, facts: false } } };
    await build(folder, options);
    const { "guide/tea/index.html": _, ...remaining } = SITE;
    const after = contentsOf(folder);
    expect(after).toEqual(await built(remaining, options));
    expect(after["index.html"]).toContain('src="/docs/webmcp/bridge.js"');
    expect(Object.keys(after).filter((file) => /\/facts\/|^plans\/.*md$/.test(file))).toEqual([]);
    expect(existsSync(join(folder, "guide/tea"))).toBe(false);
  });

  it("undoes itself when switched off", async () => {
    const folder = tempFolder(SITE);
    const before = contentsOf(folder);
    await build(folder);
    await build(folder, { config: { enabled: false } });
    const after = Object.entries(contentsOf(folder));
    expect(Object.fromEntries(after.filter(([file]) => !/^\.?webmcp\//.test(file)))).toEqual(before);
    expect(after.filter(([file]) => file.startsWith("webmcp/data/"))).toEqual([]);
  });

  it("leaves pasted tags and the owner's own Markdown, also where that replaces ours", async () => {
    const pasted = '<script type="module" src="/.webmcp/bridge.js" data-packs="search"></script>';
    const own = {
      "head.html": htmlPage("In the head", "<p>First</p>", pasted),
      "body.html": htmlPage("In the body", `<p>Second</p>${pasted}`),
      "plans/index.html.md": "# Our own plans",
    };
    const folder = tempFolder({ ...SITE, ...own });
    await build(folder);
    writeFileSync(join(folder, "llms.txt"), "# Written by the owner");
    expect(await build(folder)).toContain("Kept the site's own llms.txt, plans/index.html.md");
    await build(folder, { config: { packs: { content: false } } });
    expect(contentsOf(folder)).toMatchObject({ ...own, "llms.txt": "# Written by the owner" });
    expect(existsSync(join(folder, "llms-full.txt"))).toBe(false);
  });

  it("never writes through a link", async () => {
    const outside = tempFolder({
      "a.html": htmlPage("A", "<p>Apples</p>"),
      "sub/b.html": htmlPage("B", "<p>Beans</p>"),
      "llms.txt": "# Far",
      "hard.html": htmlPage("H", "<p>Hard</p>"),
    });
    const folder = tempFolder(SITE);
    for (const name of ["a.html", "sub", "llms.txt"]) symlinkSync(join(outside, name), join(folder, name));
    symlinkSync(join(outside, "missing"), join(folder, "llms-full.txt"));
    symlinkSync("plans/index.html", join(folder, "prices.html"));
    linkSync(join(outside, "hard.html"), join(folder, "hard.html"));
    const before = contentsOf(outside);
    expect(await build(folder)).toContain("No tag added to a.html, sub/b.html: a symbolic link leads out");
    expect(contentsOf(outside)).toEqual(before);
    expect(contentsOf(folder)["prices.html"]).toBe("-> plans/index.html");

    const linked = tempFolder(SITE);
    symlinkSync(outside, join(linked, "webmcp"));
    await expect(build(linked, { config: { assetFolder: "webmcp" } })).rejects.toThrow(/symbolic link.*assetFolder/);
    expect(contentsOf(outside)).toEqual(before);
  });

  it("leaves whole pages wherever it is stopped, and the next run finishes", async () => {
    const finished = await built(SITE);
    const original = contentsOf(tempFolder(SITE));
    const writes = Object.keys(finished).filter((file) => finished[file] !== original[file]).length;
    for (const stopAt of [1, writes - 9, writes - 2]) {
      const folder = tempFolder(SITE);
      const { replace } = Tree.prototype;
      let count = 0;
      const spy = vi.spyOn(Tree.prototype, "replace").mockImplementation(function (file, create) {
        if (count++ < stopAt) return replace.call(this, file, create);
        // As a kill would leave it.
        mkdirSync(join(this.pathOf(file), ".."), { recursive: true });
        writeFileSync(join(this.pathOf(file), "../.toolfront-draft"), "<!doctype ht");
        throw new Error("killed");
      });
      await expect(build(folder)).rejects.toThrow("killed");
      spy.mockRestore();
      const stopped = contentsOf(folder);
      for (const file in SITE) expect([original[file], finished[file]]).toContain(stopped[file]);
      await build(folder);
      expect(contentsOf(folder)).toEqual(finished);
    }
  });

  it("keeps the last version's scripts for open tabs, until the next version", async () => {
    const folder = tempFolder(SITE);
    const pretendVersion = (script) => {
      const record = JSON.parse(readFileSync(join(folder, RECORD)));
      record.files.push([script, digestOf("old")]);
      writeFileSync(join(folder, script), "old");
      writeFileSync(join(folder, RECORD), JSON.stringify(record));
      return build(folder);
    };
    await build(folder);
    await pretendVersion("webmcp/call-AAAAAAAA.js");
    expect(await build(folder)).toContain("nothing changed");
    expect(existsSync(join(folder, "webmcp/call-AAAAAAAA.js"))).toBe(true);
    await pretendVersion("webmcp/call-BBBBBBBB.js");
    expect(Object.keys(contentsOf(folder)).filter((file) => /AAAAAAAA|BBBBBBBB/.test(file))).toEqual([
      "webmcp/call-BBBBBBBB.js",
    ]);
  });

  it.each([[{ version: 2 }], [{ version: 1, files: [["../victim", digestOf("x")]], retired: [] }]])(
    "refuses the record %j",
    async (record) => {
      await expect(build(tempFolder({ ...SITE, [RECORD]: JSON.stringify(record) }))).rejects.toThrow(
        "not a version 1 build record",
      );
    },
  );

  it("warns of what GitHub Pages would hide", async () => {
    expect(await build(tempFolder(SITE), { config: { site: "https://kettle.github.io/shop/" } })).toMatch(/\.nojekyll/);
  });

  it("takes out exactly what it put into any page", () => {
    const planned = plan(parseConfig({ originTrialTokens: [trialToken()] }), undefined, { server: false });
    const ours = withTag(Buffer.from("<html>"), planned).page.toString().slice("<html>".length);
    const head = fc.constantFrom(
      "<!doctype html>",
      "<HEAD>",
      "<title>\xe9</title>",
      "<!-- </head> -->",
      "\r\n",
      '<base href="https://other.test/">',
      `<meta http-equiv="content-security-policy" content="script-src 'nonce-a'">`,
    );
    const body = fc.constantFrom("", "</head>", "text\xff", `<body><textarea>${ours}</textarea>`);
    fc.assert(
      fc.property(fc.constantFrom("", "\xef\xbb\xbf"), fc.array(head), body, (bom, parts, rest) => {
        const page = Buffer.from(`${bom}<html>${parts.join("")}${rest}`, "latin1");
        const tagged = withTag(page, planned).page;
        expect(tagged.length).toBeGreaterThan(page.length);
        expect(withoutTag(tagged).toString("latin1")).toBe(page.toString("latin1"));
      }),
      { seed: 7 },
    );
  });
});
