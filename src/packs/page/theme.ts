import type { Access } from "../../core/access.ts";
import { ToolError } from "../../core/errors.ts";
import type { PageContext } from "../../core/page-pack.ts";
import { inTurn } from "../../dom/forms/timing.ts";
import type { Deed } from "../../dom/gate/deed.ts";
import { unasked } from "../../dom/gate/gate.ts";
import { themeByLooks } from "../../dom/looks.ts";
import { click } from "../../dom/press.ts";
import { until } from "../../dom/until.ts";
import type { PageSettings, ThemeOptions } from "./options.ts";
import { findMarks } from "./theme-marks.ts";
import { themesOf } from "./theme-names.ts";
import { forgetTheme, keepTheme, keptTheme, savedState, storeForSite } from "./theme-storage.ts";
import { chooseTheme, findToggle } from "./theme-switch.ts";

/** Time for the site's script, and for a colour transition after it. */
const SWITCH_WAIT_MS = 700;
const FOLLOW_WAIT_MS = 150;
/** A framework tells its server after it has drawn. */
const AFTERMATH_MS = 250;

const currentTheme = (options?: ThemeOptions) => findMarks(options)?.read() ?? themeByLooks();

/** The address at which the kept theme was last put in place. */
let restoredAt: string | undefined;
let isSwitching = false;

/** Whether the site's own switch brought the theme. It also updates the site's logo, code blocks and script state. */
async function useSwitch(theme: string, isOn: () => boolean, deed: Deed, options?: ThemeOptions): Promise<boolean> {
  if (!options && chooseTheme(theme)) return until(isOn, SWITCH_WAIT_MS);
  // One more than it takes to go round, for a switch that also has a "system" position.
  for (let left = themesOf(options).length; left > 0; left--) {
    const toggle = findToggle(options);
    if (!toggle) break;
    click(toggle);
    if (await until(isOn, SWITCH_WAIT_MS)) return true;
    if (!deed.isWaiting && !deed.hasTriedLeaving) continue;
    // It is for something else, so nothing is sent, and it is left as it was found.
    deed.refuse();
    if (toggle.matches("[type=checkbox]")) click(toggle);
    break;
  }
  return false;
}

async function apply(theme: string, deed: Deed, options?: ThemeOptions): Promise<"shown" | "saved" | undefined> {
  const isOn = () => currentTheme(options) === theme;
  const before = savedState();
  if (!isOn() && (await useSwitch(theme, isOn, deed, options))) return savedState() === before ? "shown" : "saved";
  const wasOn = isOn();
  const isStored = storeForSite(theme, options);
  // A library that follows its storage entry sets the marks itself, and more besides.
  if (isStored && !wasOn && (await until(isOn, FOLLOW_WAIT_MS))) return "saved";
  findMarks(options)?.write(theme);
  if (isStored && options?.storageKey) return "saved";
  return (await until(isOn, isStored ? SWITCH_WAIT_MS : 0)) ? "shown" : undefined;
}

/** One at a time: two calls that click the same toggle would undo each other. */
function switching<T>(work: () => Promise<T>): Promise<T> {
  return inTurn(() => {
    isSwitching = true;
    return work().finally(() => (isSwitching = false));
  });
}

export function setTheme({ theme }: { theme: string }, { settings, access, confirm }: PageContext<PageSettings>) {
  return switching(async () => {
    forgetTheme();
    const deed = unasked(access, { confirm });
    const outcome = await deed.run(async () => {
      const applied = await apply(theme, deed, settings.theme);
      await until(() => false, AFTERMATH_MS);
      // After a Deny the theme still shows.
      await deed.settle().catch(() => {});
      return applied;
    });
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
export function restoreTheme(access: Access, options?: ThemeOptions): void {
  const theme = keptTheme();
  if (!theme || isSwitching) return;
  const isNewPage = restoredAt !== location.href;
  restoredAt = location.href;
  if (currentTheme(options) === theme) return;
  if (!isNewPage || !themesOf(options).includes(theme)) return void forgetTheme();
  // No call is under way, so nobody is asked.
  const deed = unasked(access, {});
  deed.refuse();
  switching(() => deed.run(() => apply(theme, deed, options)));
}
