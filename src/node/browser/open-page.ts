import type { Page, Request } from "playwright-core";
import { messageOf } from "../../core/errors.ts";
import { JobError } from "../errors.ts";
import { launchChromium } from "./chromium.ts";
import { PageTools } from "./page-tools.ts";

const LOAD_TIMEOUT_MS = 30_000;
/** A slow image or advert holds `load` back, and no tool waits for those. */
const LOAD_EVENT_WAIT_MS = 5000;

/** Opens an address in a tab, and waits for its tools. */
export async function openInTab(page: Page, url: URL, quietMs?: number): Promise<PageTools> {
  const tools = await PageTools.attach(page).catch(() => {
    throw new JobError("This Chromium has no WebMCP. Install version 149 or later.");
  });
  await loadPage(tools, url, quietMs);
  return tools;
}

export async function loadPage(tools: PageTools, url: URL, quietMs?: number): Promise<void> {
  const { page } = tools;
  let redirect = "";
  const noteRedirect = (request: Request) => {
    if (request.isNavigationRequest() && request.redirectedFrom()) redirect = `, which redirects to ${request.url()}`;
  };
  await page
    .on("request", noteRedirect)
    .goto(url.href, { waitUntil: "domcontentloaded", timeout: LOAD_TIMEOUT_MS })
    .catch((error) => {
      const message = messageOf(error);
      const cause = /net::\w+/.exec(message)?.[0] ?? message.split("\n")[0];
      throw new JobError(`Cannot open ${url.href}${redirect} (${cause}). Is the site running there?`);
    })
    .finally(() => page.off("request", noteRedirect));
  await page.waitForLoadState("load", { timeout: LOAD_EVENT_WAIT_MS }).catch(() => {});
  await tools.settle(quietMs);
}

/** Runs `use` on a page's tools in a fresh headless browser, and closes it. */
export async function withPageTools<T>(
  url: URL,
  quietMs: number | undefined,
  use: (tools: PageTools) => Promise<T>,
): Promise<T> {
  const browser = await launchChromium();
  try {
    return await use(await openInTab(await browser.newPage(), url, quietMs));
  } finally {
    await browser.close();
  }
}

export async function whyNoTools({ page }: PageTools): Promise<string> {
  return (await page.evaluate("isSecureContext"))
    ? "The page registers no WebMCP tools."
    : "The page has no WebMCP, which needs https or localhost.";
}
