import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { hasNginx, startNginx } from "../hosts/nginx.js";
import { openTab } from "../support/browser.js";
import { serve, toolfront } from "../support/cli.js";
import { projectPath, tempFolder } from "../support/files.js";
import { buildBlog, buildService, configOf } from "./build.js";

describe("the Italian blog", () => {
  let site;
  beforeAll(async () => {
    site = await serve(await buildBlog(), { config: configOf("blog") });
  });

  it("finds a post, opens it through Astro's router and reads it", async () => {
    const { call, names, page, errors } = await openTab(site.url);
    const { results } = await call("search_blog_posts", { query: "pane", year: 2025, limit: 1 });
    expect(results).toMatchObject([{ title: "Calcolare l'idratazione del pane" }]);
    expect((await call("get_author_profile")).organization.name).toBe("La redazione di Lievito Lento");
    expect(await names()).not.toContain("get_current_article");

    await page.evaluate(() => Object.assign(window, { isFirstLoad: true }).isFirstLoad);
    const url = `${site.url}/articoli/idratazione/`;
    expect(await call("navigate_to_page", { path: url })).toMatchObject({ status: "opened", url });
    expect(JSON.stringify((await call("get_current_article")).codeBlocks)).toContain("const idratazione");
    // No link on a post leads to another.
    expect((await call("navigate_to_page", { path: "/articoli/pizza-in-teglia/" })).title).toMatch(/^Pizza/);
    expect((await call("get_current_article")).title).toBe("Pizza in teglia nel forno di casa");
    expect(await names()).not.toContain("play_sound_effect");

    await call("navigate_to_page", { path: "/suoni/" });
    await page.getByRole("heading").click();
    expect(await call("play_sound_effect", { name: "Tamburo" })).toEqual({ playing: "tamburo", seconds: 0.4 });
    expect(await names()).not.toContain("get_current_article");
    await page.goBack();
    await expect.poll(names).toContain("get_current_article");
    expect(await names()).not.toContain("play_sound_effect");
    expect(await page.evaluate(() => window.isFirstLoad)).toBe(true);
    expect(errors).toEqual([]);
  });

  it("keeps the theme, and leaves the declarative filter to the browser", async () => {
    const { call, tool, list, page, errors } = await openTab(site.url);
    expect(await call("set_site_theme", { theme: "dark" })).toEqual({ theme: "dark" });
    await page.reload();
    await call("navigate_to_page", { path: "/archivio/" });
    expect(await page.locator("html").getAttribute("class")).toBe("notte");

    expect((await tool("filter_archive")).backendNodeId).toBeDefined();
    await page
      .locator("#filtro")
      .evaluate((form) =>
        form.addEventListener("submit", () => Object.assign(window, { outline: getComputedStyle(form).outlineStyle })),
      );
    expect(await call("filter_archive", { anno: "2025", argomento: "pizza" })).toEqual({
      count: 1,
      posts: [{ title: "Pizza in teglia nel forno di casa", url: `${site.url}/articoli/pizza-in-teglia/` }],
    });
    expect(await page.evaluate(() => window.outline)).toBe("dashed");
    expect((await list()).filter(({ name }) => /^(prepare|submit)_/.test(name))).toEqual([]);
    expect(errors).toEqual([]);
  });
});

describe("the company site", () => {
  let site;
  beforeAll(async () => {
    site = await serve(projectPath("examples/company/site"), { config: configOf("company") });
  });

  it("answers what its home page suggests asking", async () => {
    const { call, page, errors } = await openTab(site.url);
    expect((await call("read_llms_txt")).text).toMatch(/^# Fellway.*What to pack/s);
    const [hit] = (await call("search_site", { query: "pack in winter", prefix: "/guides/" })).results;
    expect((await call("read_markdown_page", { path: hit.url })).markdown).toContain("ice axe");
    expect((await call("answer_question", { question: "Can I bring my dog?" })).answers[0].answer).toContain("lead");
    expect((await call("get_services")).count).toBe(3);
    expect((await call("get_meeting_point")).time).toBe("09:00");

    await page.goto(`${site.url}/guides/emergencies/`);
    await call("set_site_theme", { theme: "dark" });
    await page.reload();
    expect(await page.locator("html").getAttribute("data-theme")).toBe("dark");
    await page.locator("h1").click();
    expect((await call("play_media", { name: "whistle" })).playing).toBe("Whistle signal");

    await page.goto(`${site.url}/search/`);
    await page.getByRole("searchbox").fill("crampons");
    expect(await page.locator("#results a").first().getAttribute("href")).toContain("/guides/packing/#winter");
    expect(errors).toEqual([]);
  });

  it.skipIf(!hasNginx)("books a walk with its recorded tool, from another page of a static host", async () => {
    const out = join(tempFolder(), "site");
    await toolfront(["build", "site", "--out", out], { cwd: projectPath("examples/company") });
    const { call, page } = await openTab((await startNginx({ server: `root ${out};` })).url);
    const booking = call("book_walk", { name: "Test visitor", email: "a@example.com", day: "2031-05-03", walkers: 2 });
    await page.getByRole("button", { name: "Allow" }).click();
    expect(await booking).toMatchObject({ status: "loading" });
    await page.waitForURL("**/contact/");
    expect((await call("view_page")).outcome).toMatchObject({ status: "done", stepsDone: 7 });
    expect(await page.locator("#sent").textContent()).toContain("Test visitor");
  });

  it("filters and saves trails, prepares a message and reads its pictures' credentials", async () => {
    const { call, page, errors } = await openTab(`${site.url}/trails/`);
    const { results } = await call("submit_trail_filter", { grade: "Easy", max_km: 6 });
    expect(results).toContain("Mill Beck Loop");
    expect(results).not.toContain("Heron Tarn");
    expect(await call("estimate_walking_time", { kilometres: 5, climb: 120 })).toEqual({ minutesWithoutStops: 72 });
    const saving = call("save_trail", { trail: "Heron Tarn" });
    await page.getByRole("button", { name: "Allow" }).click();
    await saving;
    expect(await page.locator("#saved").textContent()).toBe("Saved: Heron Tarn");

    await page.goto(`${site.url}/contact/`);
    const message = { name: "Test visitor", email: "walker@example.com", message: "Is Saturday free?" };
    expect(await call("prepare_contact", message)).toMatchObject({ invalid: [], submitted: false });
    expect(await page.locator("#sent").textContent()).toBe("");
    await page.getByRole("button", { name: "Send" }).click();
    expect(await page.locator("#sent").textContent()).toContain("Test visitor");

    await page.goto(`${site.url}/photos/`);
    expect(await call("scan_images_c2pa")).toMatchObject({ withC2pa: 3 });
    expect(errors).toEqual([]);
  });
});

describe("the Chinese service site", () => {
  it("answers, prepares the React form and searches products", async () => {
    const site = await serve(await buildService(), { config: configOf("service") });
    const { call, tool, page, errors } = await openTab(site.url);
    expect((await call("get_webmcp_services")).services.map(({ name }) => name)).toContain("工具接入");
    expect((await call("answer_webmcp_question", { question: "多少钱？" })).answers[0].answer).toContain("6,800");

    const request = { name: "测试用户", email: "test@example.com", website: "https://example.com" };
    expect(Object.keys((await tool("prepare_audit_request")).inputSchema.properties).sort()).toEqual(
      Object.keys(request).sort(),
    );
    expect(await call("prepare_audit_request", request)).toMatchObject({ invalid: [], submitted: false });
    await page.getByRole("button", { name: "申请检测" }).click();
    expect(await page.locator("#audit").textContent()).toMatch(/测试用户.*https:\/\/example.com.*test@example.com/);

    expect(await call("navigate_to_page", { path: "/products/" })).toMatchObject({ status: "loading" });
    const { results } = await call("search_products", { query: "表单" });
    expect(results).toContain("表单工具包");
    expect(results).not.toContain("问答模板");
    expect(errors).toEqual([]);
  });
});
