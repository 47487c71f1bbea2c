import { mkdirSync } from "node:fs";
import type { Browser, BrowserContext, BrowserType, LaunchOptions } from "playwright-core";
import which from "which";
import { messageOf } from "../../core/errors.ts";
import { JobError } from "../errors.ts";

export const NO_CHROMIUM =
  "Chromium was not found. Install it (apt install chromium, or Google Chrome), or set TOOLFRONT_CHROMIUM to its path.";

const CANDIDATES = [
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
];
const QUIET_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  // Each window would draw its address bar's popups in renderers of their own, which doubles the cost of a tab.
  // This flag replaces Playwright's, so it repeats what automation needs.
  "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,SpareRendererForSitePerProcess,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,DialMediaRouteProvider,GlobalMediaControls,HttpsUpgrades,LensOverlay,MediaRouter,PaintHolding,Translate,OptimizationHints",
];

export function findChromium(): string | undefined {
  const chosen = process.env.TOOLFRONT_CHROMIUM || process.env.CHROME_PATH;
  return (chosen ? [chosen] : CANDIDATES)
    .map((name) => which.sync(name, { nothrow: true }))
    .find((path) => path !== null);
}

/** How the system's Chromium is started, with or without its native WebMCP. */
export function chromiumOptions({ webmcp = true } = {}): LaunchOptions {
  const executablePath = findChromium();
  if (!executablePath) throw new JobError(NO_CHROMIUM);
  return {
    executablePath,
    args: webmcp ? [...QUIET_FLAGS, "--enable-features=WebMCP"] : QUIET_FLAGS,
    // Chromium refuses its sandbox to root.
    chromiumSandbox: process.getuid?.() !== 0 && !process.env.TOOLFRONT_NO_SANDBOX,
  };
}

export function launchChromium(features: { webmcp?: boolean } = {}, extra: LaunchOptions = {}): Promise<Browser> {
  return start(features, extra, (chromium, options) => chromium.launch(options));
}

/** Chromium with a profile that is kept in `folder`, or with a throwaway one. */
export function launchWithProfile(folder: string | undefined, extra: LaunchOptions): Promise<BrowserContext> {
  return start({}, extra, async (chromium, options) => {
    // It will hold the person's cookies.
    if (folder) mkdirSync(folder, { recursive: true, mode: 0o700 });
    // In a window, the page follows the window's size.
    const viewport = options.headless === false ? null : undefined;
    return chromium.launchPersistentContext(folder ?? "", { ...options, viewport });
  });
}

async function start<T>(
  features: { webmcp?: boolean },
  extra: LaunchOptions,
  launch: (chromium: BrowserType, options: LaunchOptions) => Promise<T>,
): Promise<T> {
  const options = { ...chromiumOptions(features), ...extra };
  // Imported here because it takes a third of a second, which `serve` need not pay.
  const { chromium } = await import("playwright-core");
  return launch(chromium, options).catch((error) => {
    const message = messageOf(error);
    throw new JobError(
      `${options.executablePath} did not start: ${message.split("\n")[0]}.${fixFor(message, options)}`,
    );
  });
}

function fixFor(message: string, { chromiumSandbox }: LaunchOptions): string {
  if (/X ?server/i.test(message)) return " A window needs a display: set DISPLAY, or run it headless.";
  if (/ProcessSingleton|existing browser session|already in use/i.test(message)) {
    return " Another browser is using this profile: close it, or choose another with --profile.";
  }
  return /sandbox/i.test(message) && chromiumSandbox
    ? " If this machine cannot sandbox it, set TOOLFRONT_NO_SANDBOX=1."
    : "";
}
