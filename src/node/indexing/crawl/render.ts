import type { Browser, Page, Route } from "playwright-core";
import { templates } from "#browser-assets";
import type { Access } from "../../../core/access.ts";
import { readLimited } from "../../../core/streams.ts";
import { MAX_HTML_BYTES, parseHtmlText } from "../../../text/html.ts";
import { launchChromium } from "../../browser/chromium.ts";
import { isPrivateHost } from "../../http/listen.ts";
import type { SiteClient } from "./client.ts";
import type { FetchedPage, ParsedPage } from "./read-page.ts";

const LOAD_TIMEOUT_MS = 30_000;
/** A page that polls never has an idle network, and is read as it is after this long. */
const SETTLE_TIMEOUT_MS = 5000;
const UNSEEN_RESOURCES = ["image", "media", "font", "eventsource", "ping", "manifest"];

/** Resolves once the page has text and has stopped changing. */
const DOM_SETTLED = `new Promise((resolve) => {
  let last;
  const timer = setInterval(() => {
    const text = document.body?.innerText.trim();
    if (text && text === last) resolve(clearInterval(timer));
    last = text;
  }, 150);
  setTimeout(resolve, ${SETTLE_TIMEOUT_MS});
})`;

/** Reads pages in Chromium. The site's own requests go through the crawler's client, so they stay anonymous. */
export class Renderer {
  readonly #browser: Browser;
  readonly #client: SiteClient;
  readonly #access: Access;

  private constructor(browser: Browser, client: SiteClient, access: Access) {
    this.#browser = browser;
    this.#client = client;
    this.#access = access;
  }

  static async launch(client: SiteClient, access: Access): Promise<Renderer> {
    return new Renderer(await launchChromium({ webmcp: false }), client, access);
  }

  async render(url: URL, fetched: FetchedPage): Promise<ParsedPage | { redirect: URL }> {
    // A context for each page, so that what one stores cannot change the next.
    const context = await this.#browser.newContext({ serviceWorkers: "block", acceptDownloads: false });
    // A script that never yields would hold `evaluate` for ever.
    const deadline = setTimeout(() => context.close(), 2 * LOAD_TIMEOUT_MS);
    try {
      await context.routeWebSocket(/./, (socket) => socket.close());
      const page = await context.newPage();
      let redirect: URL | undefined;
      await context.route(/./, (route) => {
        const request = route.request();
        if (!request.isNavigationRequest()) return this.#answer(route).catch(() => route.abort().catch(() => {}));
        if (request.frame() !== page.mainFrame()) return route.abort();
        if (request.url() === url.href) {
          return route.fulfill({
            contentType: fetched.headers.get("content-type") ?? "",
            body: Buffer.from(fetched.bytes),
          });
        }
        redirect = new URL(request.url());
        // No Content leaves the page as it is.
        return route.fulfill({ status: 204 });
      });
      await settle(page, url);
      const now = redirect ?? new URL(page.url());
      if (now.origin + now.pathname !== url.origin + url.pathname) return { redirect: now };
      const visibleHtml = await page.evaluate<string>(
        `(() => { ${templates.render}; return rendered.visibleHtml; })()`,
      );
      return { root: parseHtmlText(await page.content()), visible: parseHtmlText(visibleHtml) };
    } finally {
      clearTimeout(deadline);
      await context.close();
    }
  }

  async #answer(route: Route): Promise<void> {
    const request = route.request();
    const url = new URL(request.url());
    if (request.method() !== "GET" || UNSEEN_RESOURCES.includes(request.resourceType())) return route.abort();
    if (!this.#client.isOnSite(url)) {
      // What a public site's visitors cannot reach must not reach its index.
      const isOutOfReach = isPrivateHost(url.hostname) && !isPrivateHost(new URL(this.#client.origin).hostname);
      return isOutOfReach ? route.abort() : route.continue();
    }
    if (this.#access.isExcluded(url) || this.#access.isAction(url)) return route.abort();
    const headers = { accept: request.headers().accept ?? "*/*" };
    const response = await this.#client.follow(url.pathname + url.search, { headers });
    const bytes = await readLimited(response.body, MAX_HTML_BYTES);
    return route.fulfill({
      status: response.status,
      contentType: response.headers.get("content-type") ?? "",
      body: Buffer.from(bytes),
    });
  }

  close(): Promise<void> {
    return this.#browser.close();
  }
}

async function settle(page: Page, url: URL): Promise<void> {
  await page.goto(url.href, { waitUntil: "commit", timeout: LOAD_TIMEOUT_MS });
  await page.waitForLoadState("load", { timeout: LOAD_TIMEOUT_MS }).catch(() => {});
  await page.waitForLoadState("networkidle", { timeout: SETTLE_TIMEOUT_MS }).catch(() => {});
  await page.evaluate(DOM_SETTLED);
}
