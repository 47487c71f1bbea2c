import { readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { openTab } from "../support/browser.js";
import { toolfront } from "../support/cli.js";
import { htmlPage, tempFolder } from "../support/files.js";
import { startOrigin } from "../support/http.js";
import { build, RECORD } from "./build.js";
import { ANY_TAG, contentsOf, SITE } from "./site.js";

describe("building to another folder", () => {
  it("leaves the source, follows it, and keeps what others put there", async () => {
    const folder = tempFolder({
      ...SITE,
      "logo.svg": "<svg/>",
      ".htaccess": "Options -Indexes",
      ".env": "SECRET=1",
      ".toolfront/report.json": "{}",
    });
    symlinkSync(join(folder, "plans"), join(folder, "prices"));
    const before = contentsOf(folder);
    const out = join(tempFolder(), "new/site");
    await build(folder, { out });
    expect(contentsOf(folder)).toEqual(before);
    const first = contentsOf(out);
    expect(first).toMatchObject({ "logo.svg": "<svg/>", ".htaccess": "Options -Indexes", prices: "-> plans" });
    expect(first["index.html"].match(ANY_TAG)).toHaveLength(1);
    expect(Object.keys(first).filter((file) => /^\.(env|toolfront)/.test(file))).toEqual([]);
    expect(first[RECORD]).not.toContain("draft");
    expect(await build(folder, { out })).toContain("nothing changed");

    writeFileSync(join(out, "CNAME"), "kettle.test");
    rmSync(join(folder, "logo.svg"));
    rmSync(join(folder, "guide"), { recursive: true });
    writeFileSync(join(folder, "llms.txt"), "# Own");
    await build(folder, { out });
    expect(Object.keys(contentsOf(out)).filter((file) => /^(logo|guide|CNAME)/.test(file))).toEqual(["CNAME"]);
    expect(contentsOf(out)["llms.txt"]).toBe("# Own");
  });

  it("refuses a folder that it would damage", async () => {
    const parent = tempFolder({ "site/index.html": SITE["index.html"], "other/notes.txt": "mine", file: "" });
    symlinkSync(join(parent, "site"), join(parent, "alias"));
    const before = contentsOf(parent);
    const refusals = {
      ".": "overlaps",
      "site/out": "overlaps",
      "alias/out": "overlaps",
      other: "holds files",
      file: "is a file",
    };
    for (const [out, reason] of Object.entries(refusals))
      await expect(build(join(parent, "site"), { out: join(parent, out) })).rejects.toThrow(reason);
    expect(contentsOf(parent)).toEqual(before);
  });
});

it.each([
  [["http://127.0.0.1:9"], 2, "use serve"],
  [[".", "--base", "https://example.com/"], 2, "is not a path"],
  [["."], 1, "holds no HTML file"],
])("explains build %j", async (args, code, message) => {
  expect(await toolfront(["build", ...args])).toMatchObject({ code, stderr: expect.stringContaining(message) });
});

it("serves an open tab and a cached page across deploys, on a host that answers unknown paths with index.html", async () => {
  const folder = tempFolder(SITE);
  await build(folder);
  const cached = readFileSync(join(folder, "index.html"));
  const { url } = await startOrigin((req, res) => {
    const file = join(folder, req.url);
    if (!statSync(file, { throwIfNoEntry: false })?.isFile()) res.setHeader("content-type", "text/html").end(cached);
    else res.setHeader("content-type", file.endsWith(".js") ? "text/javascript" : "text/plain").end(readFileSync(file));
  });
  const tab = await openTab(url);
  expect((await tab.call("list_site_pages")).count).toBe(5);

  writeFileSync(join(folder, "lids.html"), htmlPage("Lids", "<p>Spare porcelain lids.</p>"));
  await build(folder);
  const firstHit = async () => (await tab.call("search_site", { query: "porcelain" })).results[0].url;
  expect(await firstHit()).toBe(`${url}/lids.html`);

  await build(folder, { config: { assetFolder: "webmcp" } });
  await tab.page.reload();
  expect(await firstHit()).toBe(`${url}/lids.html`);
  expect(tab.errors).toEqual([]);
});
