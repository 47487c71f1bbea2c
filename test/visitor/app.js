import { expect } from "vitest";
import { openTab } from "../support/browser.js";
import { serve } from "../support/cli.js";
import { htmlPage } from "../support/files.js";
import { startOrigin } from "../support/http.js";

export const PROMPT = "[data-toolfront-confirm] dialog[open]";
export const LEAVE_NOTICE = "[data-toolfront-consent] [role=status]";

export const redirect = (location) => (_, res) => res.writeHead(302, { location }).end();
export const html =
  (body, title = "A page") =>
  (_, res) =>
    res.setHeader("content-type", "text/html").end(htmlPage(title, body));
/** With no heading and no `<main>` around it. */
export const bare = (body) => (_, res) =>
  res.setHeader("content-type", "text/html; charset=utf-8").end(`<!doctype html><title>Bare</title>${body}`);
export const userOf = (req) => /user=(\w+)/.exec(req.headers.cookie ?? "")?.[1];
export const signedIn =
  (own, other = redirect("/signin")) =>
  (req, res) =>
    (userOf(req) ? own : other)(req, res);

/** An application behind Toolfront that takes every write, and keeps each request with its body. */
export async function startApp(routes = {}, { config = {}, page = html } = {}) {
  const log = [];
  const origin = await startOrigin(async (req, res) => {
    const body = Buffer.concat(await req.toArray()).toString();
    log.push({ method: req.method, url: req.url, body, user: userOf(req) });
    const route = routes[req.url] ?? routes[req.url.split("?")[0]];
    if (route) route(req, res);
    else res.writeHead(req.method === "GET" ? 404 : 200, { "content-type": "text/plain" }).end("{}");
  });
  routes["/"] ??= html("<p>Welcome.</p>");
  routes["/signin"] ??= html(
    '<form method="post"><input name="user"><input type="password"><button>Sign in</button></form>',
  );
  const { url } = await serve(origin.url, { config });
  let count = 0;

  /** Opens a page by hand. In `body`, `@` stands for a path of this page's own, so that tests do not share writes. */
  async function open(body, { path = `/page-${++count}`, user, ...options } = {}) {
    if (body) routes[path] = page(body.replaceAll("@/", `${path}/`));
    const tab = await openTab(undefined, options);
    if (user) await tab.context.addCookies([{ name: "user", value: user, url, httpOnly: true }]);
    await tab.page.goto(url + path);
    const prompt = tab.page.locator(PROMPT);
    const writes = (name = "") =>
      log.filter((entry) => entry.method !== "GET" && entry.url.startsWith(`${path}/${name}`));
    return {
      ...tab,
      path,
      prompt,
      writes,
      /** Resolves to what the prompt said. */
      async answer(button) {
        const said = await prompt.innerText();
        await prompt.getByRole("button", { name: button, exact: true }).click({ noWaitAfter: true });
        return said;
      },
      async press(label) {
        const { actions } = await tab.call("list_page_actions", { query: label });
        const id = actions.find((action) => action.label === label)?.id ?? expect.fail(`No ${label}`);
        return tab.call("run_page_action", { id });
      },
      /** Resolves once the page's timers of up to `ms` have run, and what they sent has arrived. */
      idle: (ms = 0) =>
        tab.page.evaluate((wait) => new Promise((done) => setTimeout(() => fetch("/").then(() => done()), wait)), ms),
      async go(to) {
        const result = await tab.call("navigate_to_page", { path: to });
        if (result.status === "loading") await tab.page.waitForURL(url + to);
        return result;
      },
    };
  }
  return { url, routes, log, open, asVisitor: (path) => log.filter((entry) => entry.user && entry.url === path) };
}
