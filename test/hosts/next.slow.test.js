import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { serveFolder } from "../../src/node/http/folder-server.ts";
import { openTab } from "../support/browser.js";
import { serve, toolfront } from "../support/cli.js";
import { tempFolder } from "../support/files.js";
import { raw } from "../support/http.js";
import { stopLater } from "../support/teardown.js";
import { appRouterProject, buildNext, pagesRouterProject, startNext } from "./next-app.js";
import { expectSame, makeCalls } from "./same-calls.js";
import { callOverHttp, SITE } from "./site.js";

let reference;
beforeAll(async () => {
  reference = await makeCalls((await serve(SITE)).url);
});

describe("the App Router", () => {
  let root;
  let printed;
  let server;
  beforeAll(async () => {
    root = appRouterProject({ output: "standalone" });
    printed = await buildNext(root);
    server = await startNext(root, "start");
  });

  it("keeps static pages static, and gives the tools of every host under `next start`", async () => {
    expect(printed).toMatch(/○ \/plans/);
    expect(printed).not.toMatch(/warning/i);
    await expectSame(server, reference);
  });

  it("runs standalone from another folder, with nothing native in the route", async () => {
    const copy = tempFolder();
    cpSync(join(root, ".next/standalone"), copy, { recursive: true, verbatimSymlinks: true });
    cpSync(join(root, ".next/static"), join(copy, root, ".next/static"), { recursive: true });
    await expectSame(await startNext(copy, join(copy, root, "server.js")), reference);
    const trace = readFileSync(join(root, ".next/server/app/api/toolfront/[[...path]]/route.js.nft.json"), "utf8");
    expect(trace).toContain("next-snapshot/snapshot.json");
    expect(trace).not.toMatch(/libsql|playwright|onnx|\.node"/);
  });

  it("lets the app's own files win, announces the catalogues, and sends scripts that run", async () => {
    expect(await (await fetch(`${server.url}/api/library/`)).text()).toMatch(/^const MANIFEST=/);
    expect((await raw(`${server.url}/notes.md`)).text).toBe("The app's own file.");
    expect((await fetch(`${server.url}/nope.md`)).status).toBe(404);
    expect((await raw(`${server.url}/`)).headers.link).toContain('rel="api-catalog"');
    const { entries } = await (await fetch(`${server.url}/.well-known/ard.json`)).json();
    expect((await (await fetch(entries[0].url)).json()).remotes[0].url).toBe(`${server.url}/.webmcp/mcp`);
    expect(
      (await raw(`${server.url}/plans/`, { headers: { accept: "text/html, text/markdown;q=0.1" } })).text,
    ).toContain("<h1>");
  });

  it("follows streaming, a server action, next-themes, an optimised image and client navigation", async () => {
    const tab = await openTab(`${server.url}/lab/`);
    await tab.page.waitForFunction(() => document.querySelector("#theme").textContent);
    expect((await tab.call("read_markdown_page", { path: "/lab/" })).markdown).toContain("Streamed in late.");
    expect(await tab.call("set_site_theme", { theme: "dark" })).toEqual({ theme: "dark" });
    expect(await tab.page.textContent("#theme")).toBe("dark");
    const [image] = (await tab.call("scan_images_c2pa")).results;
    expect(image).toMatchObject({
      src: expect.stringContaining("/_next/image"),
      hasC2pa: true,
      original: `${server.url}/hills.jpg`,
    });

    await tab.call("prepare_feedback", { message: "Fine kettles" });
    expect(await tab.page.textContent("[role=status]")).toBe("");
    await tab.page.getByRole("button", { name: "Send feedback" }).first().click();
    await expect.poll(() => tab.page.textContent("main [role=status]")).toBe("Saved: Fine kettles");

    await tab.page.evaluate(() => Object.assign(window, { stayed: true }));
    await tab.call("navigate_to_page", { path: "/plans/" });
    await expect.poll(tab.names).not.toContain("prepare_feedback");
    expect(await tab.page.evaluate(() => [location.pathname, window.stayed])).toEqual(["/plans/", true]);
    expect(tab.errors.filter((error) => !error.includes("404"))).toEqual([]);
    await tab.page.goto(`${server.url}/admin/`, { waitUntil: "networkidle" });
    expect(await tab.names()).toEqual([]);
  });

  it("gives the same under `next dev`, and follows an edit", async () => {
    const dev = await startNext(root, "dev");
    // Next.js adds a button of its own to each page.
    await expectSame({ ...dev, ownTools: ["list_page_actions", "run_page_action"] }, reference);
    const page = join(root, "app/plans/page.js");
    writeFileSync(page, readFileSync(page, "utf8").replace("Any repair", "A porcelain lid"));
    await expect.poll(() => callOverHttp(dev.url, "search_site", { query: "porcelain" })).toMatchObject({ count: 1 });
  });
});

it("works with the Pages Router, under a base path and with a nonce", async () => {
  const root = pagesRouterProject({ basePath: "/shop" });
  await buildNext(root);
  const server = await startNext(root, "start");
  await expectSame({ ...server, base: "/shop" }, reference);
  expect((await raw(`${server.url}/shop/plans/`)).text).toMatch(/bridge\.js"[^>]* nonce="abc"/);
});

it("hands a host's build adapter the snapshot with the route", async () => {
  const adapterPath = join(tempFolder(), "adapter.cjs");
  writeFileSync(
    adapterPath,
    `module.exports = { name: "stand-in", onBuildComplete: ({ outputs }) =>
      require("node:fs").writeFileSync("packed.json", JSON.stringify(outputs.pagesApi.flatMap(({ assets }) => Object.values(assets)))) };`,
  );
  const root = pagesRouterProject({ adapterPath });
  await buildNext(root);
  const packed = JSON.parse(readFileSync(join(root, "packed.json"), "utf8"));
  const { id } = JSON.parse(
    readFileSync(
      packed.find((file) => file.endsWith("next-snapshot/snapshot.json")),
      "utf8",
    ),
  );
  expect(packed).toContain(join(root, ".toolfront/next-snapshot", id, "search/root.bin"));
});

it("gives an export the static tools", async () => {
  const root = appRouterProject({ output: "export" });
  await buildNext(root, ["build", "out"]);
  const { origin, close } = await serveFolder(join(root, "out"), () => ({ base: "/" }));
  stopLater(close);
  await expectSame({ url: origin, isStatic: true, hasLayoutTag: true }, reference);
});

it("says what is missing where there is no build", async () => {
  expect(await toolfront(["next"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("Run `next build` first"),
  });
});
