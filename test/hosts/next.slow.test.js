import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { openTab } from "../support/browser.js";
import { serve, toolfront } from "../support/cli.js";
import { tempFolder } from "../support/files.js";
import { raw } from "../support/http.js";
import { hasMajors, MAJORS, serveFiles } from "./frameworks.js";
import { appRouterProject, buildNext, pagesRouterProject, startNext } from "./next-app.js";
import { expectSame, makeCalls } from "./same-calls.js";
import { callOverHttp, SITE } from "./site.js";

let reference;
beforeAll(async () => {
  reference = await makeCalls((await serve(SITE)).url);
});

const ADAPTER = `module.exports = { name: "stand-in", onBuildComplete({ outputs }) {
  const { assets } = (outputs.pagesApi ?? outputs).find(({ pathname }) => pathname.startsWith("/api/toolfront"));
  require("node:fs").writeFileSync("packed.json", JSON.stringify(assets));
} };`;

describe("Next.js 16", () => testNext(16));
describe.skipIf(!hasMajors)("Next.js 15", () => testNext(15, MAJORS));

function testNext(major, modules) {
  describe("the App Router", () => {
    let root;
    let printed;
    let server;
    beforeAll(async () => {
      root = appRouterProject({ output: "standalone" }, modules);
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
      await expectSame({ ...dev, ownTools: ["list_page_actions", "run_page_action", "view_page"] }, reference);
      const page = join(root, "app/plans/page.js");
      writeFileSync(page, readFileSync(page, "utf8").replace("Any repair", "A porcelain lid"));
      await expect.poll(() => callOverHttp(dev.url, "search_site", { query: "porcelain" })).toMatchObject({ count: 1 });
    });
  });

  it("works with the Pages Router, under a base path and with a nonce", async () => {
    const root = pagesRouterProject({ basePath: "/shop" }, modules);
    const earlier = join(root, ".toolfront/next-snapshot");
    mkdirSync(earlier, { recursive: true });
    await buildNext(root, ["--version"]);
    expect(existsSync(earlier), "a build without the step serves no earlier index").toBe(false);
    expect(await toolfront(["next"], { cwd: root, env: { NODE_ENV: undefined } })).toMatchObject({ code: 0 });
    const server = await startNext(root, "start");
    await expectSame({ ...server, base: "/shop" }, reference);
    expect((await raw(`${server.url}/shop/plans/`)).text).toMatch(/bridge\.js"[^>]* nonce="abc"/);
  });

  it.each(["its config", "the environment"])(
    "hands the snapshot to a host's build adapter, named in %s",
    async (where) => {
      const adapterPath = join(tempFolder({ "adapter.cjs": ADAPTER }), "adapter.cjs");
      const named = major === 15 ? { experimental: { adapterPath } } : { adapterPath };
      const root = pagesRouterProject(where === "its config" ? named : {}, modules);
      await buildNext(root, ["next"], where === "its config" ? {} : { NEXT_ADAPTER_PATH: adapterPath });
      const packed = JSON.parse(readFileSync(join(root, "packed.json"), "utf8"));
      const folder = join(root, ".toolfront/next-snapshot");
      const rootFile = join(
        folder,
        JSON.parse(readFileSync(join(folder, "snapshot.json"), "utf8")).id,
        "search/root.bin",
      );
      // Named from the same folder as the files that Next.js lists itself.
      const [name, file] = Object.entries(packed).find(([, path]) => path.startsWith(join(root, ".next/server")));
      expect(packed[join(name, relative(file, rootFile))]).toBe(rootFile);
    },
  );

  it("gives an export the static tools", async () => {
    const root = appRouterProject({ output: "export" }, modules);
    await buildNext(root, ["build", "out"]);
    await expectSame({ url: await serveFiles(join(root, "out")), isStatic: true, hasLayoutTag: true }, reference);
  });
}

it("says what is missing where there is no build", async () => {
  expect(await toolfront(["next"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("Run `next build` first"),
  });
});
