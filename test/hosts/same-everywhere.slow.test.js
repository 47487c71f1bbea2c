// One suite of tool calls, made by Chromium's own WebMCP on every kind of host.
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { beforeAll, describe, expect, it } from "vitest";
import { listenerOf } from "../../src/node/http/loopback.ts";
import { serve, toolfront } from "../support/cli.js";
import { tempFolder } from "../support/files.js";
import { startOrigin } from "../support/http.js";
import {
  buildWith,
  inFolder,
  NO_DOT,
  project,
  serveFiles,
  startApp,
  startDevServer,
  viteProject,
} from "./frameworks.js";
import { expectSame, makeCalls } from "./same-calls.js";
import { callOverHttp, SITE } from "./site.js";
import { startWorker, workerProject } from "./workerd.js";

const HOSTS = {
  proxy: async () => serve(await serveFiles(tempFolder(SITE))),
  folder: () => serve(SITE),
  async "static build"() {
    const folder = tempFolder(SITE);
    await toolfront(["build", folder], { cwd: tempFolder(NO_DOT) });
    return { url: await serveFiles(folder), isStatic: true };
  },
  async workerd() {
    const cwd = workerProject(inFolder("public", SITE));
    await toolfront(["index", "public", "--out", join("public", "_toolfront")], { cwd });
    return startWorker(cwd);
  },
  Hono: () => startApp("hono", project(inFolder("public", SITE))),
  Express: () => startApp("express", project(inFolder("public", SITE))),
  "Vite's dev server": async () => ({ ...(await startDevServer("vite", viteProject(SITE, "/shop/"))), base: "/shop" }),
  async "Vite's build"() {
    const folder = await buildWith("vite", viteProject({ ...SITE, ...NO_DOT }, "/shop/"));
    return { url: await serveFiles(folder, "/shop/"), base: "/shop", isStatic: true };
  },
  async "a function, bundled for a platform without Node"() {
    const cwd = tempFolder(inFolder("public", SITE));
    await toolfront(["index", "public", "--out", "snapshot"], { cwd });
    const entryPoints = [createRequire(import.meta.url).resolve("toolfront/serverless")];
    const outfile = join(cwd, "function.mjs");
    await build({ entryPoints, outfile, bundle: true, format: "esm", platform: "browser" });
    const handle = (await import(pathToFileURL(outfile).href)).toolfront({ snapshot: join(cwd, "snapshot") });
    const files = await serveFiles(join(cwd, "public"));
    const next = (request) => fetch(new Request(request.url.replace(/^http:\/\/[^/]+/, files), request));
    return startOrigin(listenerOf((request) => handle(request, next, request.headers.get("x-real-ip"))));
  },
};

describe("the same tools on every host", () => {
  let reference;
  beforeAll(async () => {
    reference = await makeCalls((await serve(SITE)).url);
  });

  it("starts from the right answers", () => {
    expect(reference.searches[0].count).toBeGreaterThan(3);
    expect(reference.searches.slice(1).map(({ results }) => results[0]?.url)).toEqual([
      "/guide/descaling/#vinegar",
      expect.stringMatching(/^\/plans\/#/),
      "/guide/tea/",
      "/guide/tea/",
      undefined,
    ]);
    expect(reference.section.markdown).toContain("Boil one part vinegar");
    expect(reference.answer.answers[0].answer).toContain("most of Europe");
    expect(reference.guides).toHaveLength(2);
    expect(reference).toMatchObject({ missing: "not_found", closed: "not_allowed", invalid: "invalid_input" });
  });

  it.each(Object.keys(HOSTS))("%s", async (name) => {
    const host = await HOSTS[name]();
    const { root } = host;
    const home = host.url + (host.base ?? "");
    await expectSame(host, reference);

    if (name !== "Vite's dev server") return;
    writeFileSync(join(root, "plans/index.html"), SITE["plans/index.html"].replace("Any repair", "A porcelain lid"));
    await expect.poll(() => callOverHttp(home, "search_site", { query: "porcelain" })).toMatchObject({ count: 1 });
  });
});
