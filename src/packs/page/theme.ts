import { ToolError } from "../../core/errors.ts";
import type { CallContext } from "../../core/tool.ts";
import { until } from "../../dom/until.ts";
import type { PageSettings, ThemeOptions } from "./options.ts";
import { findThemeToggle } from "./signs.ts";
import { findMarks, themeByLooks } from "./theme-marks.ts";
import { themesOf } from "./theme-names.ts";
import { forgetTheme, keepTheme, keptTheme, savedState, storeForSite } from "./theme-storage.ts";

/** Time for the site's script, and for a colour transition after it. */
const SWITCH_WAIT_MS = 700;

const currentTheme = (options?: ThemeOptions) => findMarks(options)?.read() ?? themeByLooks();

/** The address at which the kept theme was last put in place. */
let restoredAt: string | undefined;
let lastSwitch: Promise<unknown> = Promise.resolve();
let isSwitching = false;

function findToggle(options?: ThemeOptions): HTMLElement | null | undefined {
  if (options) return options.toggle ? document.querySelector<HTMLElement>(options.toggle) : undefined;
  return findThemeToggle();
}

/** The site's own switch comes first, since it also updates its icon and its script's state. */
async function apply(theme: string, options?: ThemeOptions): Promise<"shown" | "saved" | undefined> {
  const isOn = () => currentTheme(options) === theme;
  const before = savedState();
  // One more than it takes to go round, for a switch that also has a "system" position.
  for (let left = themesOf(options).length; left > 0 && !isOn() && findToggle(options); left--) {
    findToggle(options)?.click();
    if (await until(isOn, SWITCH_WAIT_MS)) return savedState() === before ? "shown" : "saved";
  }
  const isStored = storeForSite(theme, options);
  findMarks(options)?.write(theme);
  if (isStored && options?.storageKey) return "saved";
  return (await until(isOn, isStored ? SWITCH_WAIT_MS : 0)) ? "shown" : undefined;
}

/** One at a time: two calls that click the same toggle would undo each other. */
function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const result = lastSwitch.then(() => {
    isSwitching = true;
    return work();
  });
  lastSwitch = result
    .catch(() => {})
    .then(() => {
      isSwitching = false;
    });
  return result;
}

export function setTheme({ theme }: { theme: string }, { settings }: CallContext<PageSettings>) {
  return inTurn(async () => {
    forgetTheme();
    const outcome = await apply(theme, settings.theme);
    if (!outcome) throw new ToolError("unavailable", "The page's theme did not change. Ask the visitor to switch it.");
    restoredAt = location.href;
    if (outcome === "shown" && !keepTheme(theme)) {
      return { theme, note: "The browser blocks storage, so this lasts only until the next page." };
    }
    const isShown = await until(() => currentTheme(settings.theme) === theme, SWITCH_WAIT_MS);
    return { theme, ...(!isShown && { note: "Saved. It shows when the next page loads." }) };
  });
}

/** Puts a kept theme back on each new page, until the visitor picks another. */
export function restoreTheme(options?: ThemeOptions): void {
  const theme = keptTheme();
  if (!theme || isSwitching) return;
  const isNewPage = restoredAt !== location.href;
  restoredAt = location.href;
  if (currentTheme(options) === theme) return;
  if (isNewPage && themesOf(options).includes(theme)) inTurn(() => apply(theme, options));
  else forgetTheme();
}
