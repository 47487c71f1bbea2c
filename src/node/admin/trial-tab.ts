// The Chromium in which the owner tries tools. Its tab outlasts a try, since a control's id holds in one tab only.
import type { Browser } from "playwright-core";
import type { Config } from "../../config/schema.ts";
import { ToolError } from "../../core/errors.ts";
import { launchChromium } from "../browser/chromium.ts";
import { openInTab } from "../browser/open-page.ts";
import type { PageTools } from "../browser/page-tools.ts";

const KEEP_MS = 120_000;

let isBusy = false;
let kept: { browser: Browser; tools?: PageTools; config: Config; timer?: NodeJS.Timeout } | undefined;

export async function closeTab(): Promise<void> {
  const last = kept;
  kept = undefined;
  clearTimeout(last?.timer);
  await last?.browser.close().catch(() => {});
}

/** One Chromium at a time, since it shares the machine with the site. */
async function alone<Result>(job: () => Promise<Result>): Promise<Result> {
  if (isBusy) throw new ToolError("unavailable", "Chromium is busy with another job. Try again in a moment.");
  isBusy = true;
  try {
    return await job();
  } finally {
    isBusy = false;
  }
}

/** For a job that starts a Chromium of its own. */
export const withBrowser = <Result>(job: () => Promise<Result>): Promise<Result> => alone(() => closeTab().then(job));

export interface TabRequest {
  url: URL;
  config: Config;
  /** Use the last try's tab, if it is still on this page under this config. */
  goesOn?: boolean;
}

export function inTab<Result>({ url, config, goesOn }: TabRequest, use: (tools: PageTools) => Promise<Result>) {
  return alone(async () => {
    const page = kept?.tools?.page;
    if (!goesOn || kept?.config !== config || page?.isClosed() || page?.url() !== url.href) await closeTab();
    kept ??= { browser: await launchChromium(), config };
    const tab = kept;
    clearTimeout(tab.timer);
    try {
      tab.tools ??= await open(tab.browser, url);
      return await use(tab.tools);
    } finally {
      if (tab.tools) tab.timer = setTimeout(closeTab, KEEP_MS).unref();
      else await closeTab();
    }
  });
}

async function open(browser: Browser, url: URL): Promise<PageTools> {
  const page = await browser.newPage();
  await page.addInitScript("navigator.sendBeacon = () => true");
  return openInTab(page, url);
}
