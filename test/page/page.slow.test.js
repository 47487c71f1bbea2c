import { readFileSync } from "node:fs";
import { build } from "esbuild";
import { beforeAll, describe, expect, it } from "vitest";
import { openTab } from "../support/browser.js";
import { serve } from "../support/cli.js";
import { htmlPage, projectPath } from "../support/files.js";
import { startOrigin } from "../support/http.js";
import { servePhpSite } from "../support/php-sites.js";
import { hasShared } from "../support/shared.js";

const SOUND = readFileSync(projectPath("examples/company/site/assets/whistle.wav"));
const DARK_CSS = "<style>[data-bs-theme=dark],.dark,.night{color:oklch(.95 0 0);background:#111}</style>";

const answer = (status, headers, body) => (_, res) => res.writeHead(status, headers).end(body);
const themed = (attributes, body = "") => htmlPage("Theme", body, DARK_CSS).replace("<html", `<html ${attributes}`);

let origin;
let elsewhere;
let site;
beforeAll(async () => {
  const bundle = await build({
    entryPoints: [projectPath("test/page/react-router.jsx")],
    bundle: true,
    minify: true,
    write: false,
    jsx: "automatic",
  });
  const app = htmlPage("App", '<div id="root"></div><script src="/app.js"></script>');
  elsewhere = await startOrigin({});
  origin = await startOrigin({
    "/": htmlPage(
      "Home",
      `<a href="/about" data-method="delete">Delete</a> <a href="/about" onclick="fetch('/about',{method:'POST'})">Like</a>
      <a href="/about">About</a> <h2 id="end">End</h2>
      <script>addEventListener("click", ({ target }) => target.dataset.method && fetch("/about", { method: "DELETE" }))</script>`,
    ),
    "/about": htmlPage("About"),
    "/app": app,
    "/app/unlinked": app,
    "/app.js": answer(200, { "content-type": "text/javascript" }, bundle.outputFiles[0].text),
    "/fallback": htmlPage(
      "Fallback",
      "<script>onclick = (e) => { e.preventDefault(); setTimeout(() => location.assign(e.target.href), 50) }</script>",
    ),
    "/away": answer(302, { location: elsewhere.url }),
    "/bye": answer(302, { location: "/logout" }),
    "/report": answer(200, { "content-disposition": "attachment" }, "a,b"),
    "/attribute": themed(
      'data-bs-theme="light"',
      `<button onclick="document.documentElement.dataset.bsTheme='light'">Reset</button>`,
    ),
    "/class": themed(
      "",
      '<script>document.documentElement.className = localStorage["color-theme"] ??= "light"</script>',
    ),
    "/cycle": themed(
      "",
      `<form method="post"><button class="theme-toggle">Save</button></form>
      <button aria-label="Toggle theme" onclick="localStorage.n = (+localStorage.n + 1) % 3; show()">Theme</button>
      <script>localStorage.n ??= 0; const show = () => document.body.className = localStorage.n === "2" ? "night" : ""; show()</script>`,
    ),
    "/dead": themed("", '<button id="theme-toggle">Theme</button>'),
    "/media": htmlPage(
      "Media",
      `<audio src="/bell.wav" title="Caffè bell"></audio>
      <figure><audio src="/bell.wav?2" preload="none"></audio><figcaption>Door bell</figcaption></figure>
      <audio preload="none" aria-label="Broken"><source src="/missing.wav"></audio>`,
    ),
    "/decorated": htmlPage("Decorated", "<video autoplay muted loop></video>"),
    "/bell.wav": answer(200, { "content-type": "audio/wav", "content-length": SOUND.length }, SOUND),
  });
  site = await serve(origin.url, { config: { polyfill: true } });
});

async function visit(path, options, at = site) {
  const tab = await openTab(at.url + path, options);
  origin.requests.length = 0;
  return {
    ...tab,
    go: (to) => tab.call("navigate_to_page", { path: to }),
    setTheme: (theme) => tab.call("set_site_theme", { theme }),
    attribute: (name, selector = "html") => tab.page.locator(selector).getAttribute(name),
    writes: () => origin.requests.filter(({ method }) => method !== "GET"),
  };
}

describe("navigate_to_page", () => {
  it.each(["native", "polyfill", "frozen"])(
    "answers before the page goes, and clicks no link that acts (%s)",
    async (host) => {
      const { go, page, writes } = await visit("/", { host });
      expect(await go("#end")).toEqual({ status: "opened", url: `${site.url}/#end`, title: "Home" });
      expect(await go("/about")).toMatchObject({ status: "loading", url: `${site.url}/about` });
      await page.waitForURL("**/about");
      expect(writes()).toEqual([]);
    },
  );

  it("goes through a React router where the page has the link, and loads the page where not", async () => {
    const { go, page } = await visit("/app");
    await page.evaluate("window.isSameDocument = true");
    // Its title is drawn by script, so it waits for the visitor's leave.
    expect(await go("/app/pricing")).toEqual({ status: "opened", url: `${site.url}/app/pricing` });
    expect(await page.locator("h2").textContent()).toBe("/app/pricing");
    expect(await page.evaluate("window.isSameDocument")).toBe(true);
    expect((await go("/app/unlinked")).status).toBe("loading");
    await page.getByText("/app/unlinked").waitFor();
  });

  it("answers when a router falls back to a full load", async () => {
    const { go, page } = await visit("/fallback");
    expect((await go("/about")).status).toBe("loading");
    await page.waitForURL("**/about");
  });

  it("stays put for other origins, actions, closed paths, downloads and missing pages", async () => {
    const { go, page } = await visit("/");
    const { host } = new URL(elsewhere.url);
    const refused = [elsewhere.url, `//${host}`, `/\\${host}`, "javascript:void 0"];
    for (const path of ["/logout", "/?add-to-cart=1", "/away", "/bye"]) {
      const going = go(path);
      await page.getByRole("button", { name: "Deny" }).click();
      expect((await going).error?.code, path).toBe("denied");
    }
    for (const path of [...refused, "/wp-admin/", "/report"]) {
      expect((await go(path)).error?.code, path).toBe("not_allowed");
    }
    expect((await go("/nope")).error).toMatchObject({
      code: "not_found",
      message: expect.stringContaining("search_site"),
    });
    expect(page.url()).toBe(`${site.url}/`);
    expect(elsewhere.requests).toEqual([]);
    expect(origin.requests.map(({ url }) => url)).not.toContain("/logout");
  });
});

describe("set_site_theme", () => {
  it("keeps a theme that the site would forget, until the visitor picks another", async () => {
    const { setTheme, attribute, page, tool } = await visit("/attribute");
    expect((await setTheme("pink")).error.code).toBe("invalid_input");
    expect(await setTheme("dark")).toEqual({ theme: "dark" });
    await page.reload();
    await expect.poll(() => attribute("data-bs-theme")).toBe("dark");
    await page.getByText("Reset").click();
    await expect.poll(() => page.evaluate(() => localStorage.length)).toBe(0);
    await page.reload();
    await tool("set_site_theme");
    expect(await attribute("data-bs-theme")).toBe("light");
  });

  it("switches a class, and writes the site's own storage entry", async () => {
    const { setTheme, attribute, page } = await visit("/class");
    await setTheme("dark");
    expect(await attribute("class")).toBe("dark");
    expect(await page.evaluate(() => localStorage["color-theme"])).toBe("dark");
  });

  it("clicks a three-way toggle until the page looks right, and no button of a form", async () => {
    const { setTheme, attribute, page, writes } = await visit("/cycle");
    expect(await Promise.all([setTheme("dark"), setTheme("dark")])).toEqual([{ theme: "dark" }, { theme: "dark" }]);
    await page.reload();
    expect(await attribute("class", "body")).toBe("night");
    await setTheme("light");
    expect(await attribute("class", "body")).toBe("");
    expect(writes()).toEqual([]);
    await page.goto(`${site.url}/dead`);
    expect((await setTheme("dark")).error.code).toBe("unavailable");
  });

  it("offers the owner's themes, on the owner's element", async () => {
    const theme = { attribute: "data-skin", element: "main", values: { day: "1", night: "2", sepia: "3" } };
    const own = await serve(origin.url, { config: { packs: { page: { theme } } }, indexed: false });
    const { setTheme, attribute, page, tool } = await visit("/about", {}, own);
    expect((await tool("set_site_theme")).inputSchema.properties.theme.enum).toEqual(["day", "night", "sepia"]);
    expect(await setTheme("sepia")).toEqual({ theme: "sepia" });
    await page.reload();
    await expect.poll(() => attribute("data-skin", "main")).toBe("3");
  });

  it.skipIf(!hasShared)("switches WordPress's theme with config alone, and with none", async () => {
    const theme = { toggle: "#dark-mode-toggler", class: "is-dark-theme" };
    const configured = await servePhpSite("wordpress", { config: { packs: { page: { theme } } }, indexed: false });
    const switchBothWays = async (at) => {
      const { setTheme, attribute, page } = await visit("/", {}, at);
      for (const name of ["dark", "light"]) {
        expect(await setTheme(name)).toEqual({ theme: name });
        await page.reload();
        expect((await attribute("class", "body")).includes("is-dark-theme")).toBe(name === "dark");
        const stored = await page.evaluate(() => ({ ...localStorage }));
        expect(stored).toEqual({ twentytwentyoneDarkMode: name === "dark" ? "yes" : "no" });
      }
    };
    await switchBothWays(configured);
    await configured.stop();
    await switchBothWays(await serve(configured.origin.url, { port: new URL(configured.url).port, indexed: false }));
  });
});

describe("play_media", () => {
  it("says when the browser blocks it, and plays by name once the visitor has clicked", async () => {
    // Playwright's own scripts count as a visitor's gesture, so none runs before the first call.
    const { call, page } = await visit("/media");
    const play = (name) => call("play_media", { name });
    expect((await play("caffe bell")).error?.code).toBe("blocked");
    await page.locator("h1").click();
    expect(await play("caffe bell")).toEqual({ playing: "Caffè bell", seconds: 2.4 });
    await page.locator("audio").evaluateAll((all) => all.map((audio) => audio.toggleAttribute("loop")));
    expect((await play("door")).playing).toBe("Door bell");
    expect(await page.locator("audio").evaluateAll((all) => all.map(({ paused }) => paused))).toEqual([
      true,
      false,
      true,
    ]);
    expect((await play("bell")).error).toEqual({
      code: "invalid_input",
      message: 'Name one of these 2: "Caffè bell", "Door bell"',
    });
    expect((await play("gong")).error.message).toContain('has 3: "Caffè bell", "Door bell", "Broken"');
    expect((await play("Broken")).error.code).toBe("unavailable");
  });

  it("is offered, like the theme, only while the page has something for it", async () => {
    const { tool, names, page } = await visit("/decorated");
    await tool("navigate_to_page");
    expect((await names()).filter((name) => /theme|media/.test(name))).toEqual([]);
    await page.evaluate(() => document.body.append(new Audio("/bell.wav")));
    await tool("play_media");
  });
});
