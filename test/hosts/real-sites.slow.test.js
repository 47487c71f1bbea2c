import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { buildBlog } from "../examples/build.js";
import { openTab } from "../support/browser.js";
import { toolfront } from "../support/cli.js";
import { projectPath, tempFolder } from "../support/files.js";
import { raw } from "../support/http.js";
import { hasShared, siteFolder } from "../support/shared.js";
import { hasNginx, startNginx } from "./nginx.js";
import { ANY_TAG, contentsOf } from "./site.js";

const GZIP = "gzip on; gzip_types application/javascript application/json application/octet-stream;";
const SLOW = { timeout: 400_000 };

describe.skipIf(!hasShared)("real sites", () => {
  it.skipIf(!hasNginx)(
    "the Python docs answer a cold question in 150 kB, behind plain nginx",
    SLOW,
    async ({ annotate }) => {
      const root = tempFolder();
      const { code, stderr } = await toolfront([
        "build",
        siteFolder("python"),
        "--out",
        join(root, "docs"),
        "--base",
        "/docs/",
      ]);
      expect(code, stderr).toBe(0);
      const { url } = await startNginx({ server: `root ${root}; ${GZIP}` });
      for (const query of [
        "How do I pretty-print JSON with an indent?",
        "why is there no switch or case statement in Python",
      ]) {
        const tab = await openTab(`${url}/docs/`);
        const { count, results } = await tab.call("search_site", { query });
        expect(count).toBe(5);
        expect(results.map((result) => result.url).join()).toMatch(/\/docs\/(library\/json|faq\/design)\.html#/);
        const ours = tab.requests.filter((request) => request.includes("webmcp/"));
        const sizes = await Promise.all(
          ours.map(async (request) => (await raw(request, { headers: { "accept-encoding": "gzip" } })).body.length),
        );
        const total = sizes.reduce((sum, size) => sum + size);
        expect(total, `${ours.length} requests for "${query}"`).toBeLessThanOrEqual(150_000);
        await annotate(`${total} bytes in ${ours.length} requests: ${query}`);
      }
    },
  );

  it("the Apache manual keeps its symbolic links and its EUC-KR pages", SLOW, async () => {
    const folder = join(tempFolder(), "manual");
    execFileSync("cp", ["-a", siteFolder("apache"), folder]);
    const before = contentsOf(folder);
    const { code, stderr } = await toolfront(["build", folder]);
    expect(code, stderr).toBe(0);
    const after = contentsOf(folder);
    const files = Object.keys(before);
    expect(files.filter((file) => after[file].replace(ANY_TAG, "") !== before[file])).toEqual([]);
    expect(files.filter((file) => after[file].startsWith("-> ")).length).toBeGreaterThan(1000);
    const korean = files.filter((file) => /charset=EUC-KR/i.test(before[file]) && file.endsWith(".html"));
    expect(korean.length).toBeGreaterThan(50);
    expect(korean.filter((file) => after[file].match(ANY_TAG)?.length !== 1)).toEqual([]);
    expect(Buffer.from(after["ko/bind.html.md"], "latin1").toString()).toContain("아파치");
  });
});

it.skipIf(!hasNginx)("the Astro example, built and served as files, has all its tools", async () => {
  const config = `import toolfront from ${JSON.stringify(projectPath("dist/adapters/astro.js"))};
    export default { trailingSlash: "always", integrations: [toolfront()] };`;
  const root = await buildBlog({ "astro.config.js": config });
  const { url } = await startNginx({ server: `root ${root};` });
  const tab = await openTab(url);
  const { results } = await tab.call("search_blog_posts", { limit: 1 });
  expect(await tab.call("get_author_profile")).not.toHaveProperty("error");
  await tab.call("set_site_theme", { theme: "dark" });
  expect(await tab.page.locator("html.notte").count()).toBe(1);
  await tab.call("navigate_to_page", { path: results[0].url });
  await tab.page.waitForURL(results[0].url);
  expect((await tab.call("get_current_article")).title).toBe(results[0].title);
  await tab.page.goto(`${url}/suoni/`);
  expect((await tab.tool("play_sound_effect")).description).toContain("campanello");
  expect(tab.errors).toEqual([]);
});
