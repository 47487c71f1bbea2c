// Makes a theme last: in the site's own storage entry where there is one, else in ours.
import { dispatch } from "../../dom/press.ts";
import type { ThemeOptions } from "./options.ts";
import { KEPT_THEME_KEY } from "./signs.ts";

/** Reading `localStorage` throws where the visitor blocks site data. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

const THEME_KEY = /theme|scheme|color.?mode|appearance/i;
/** next-themes saves nothing until a theme is chosen, but the script that it puts in the page names its entry. */
const NEXT_THEMES_KEY = [
  /\}\)\((?:"(?:class|data-[\w-]+)"|\[[^\]]*\]),"([^"]+)","[\w-]+",(?:null|"[\w-]+"),\[/,
  // Before version 0.4.
  /^!function\(\)\{try\{var d=document\.documentElement.*?localStorage\.getItem\('([^']+)'\)/,
];

function guessSiteKey(storage: Storage): string | undefined {
  const declared = [...document.scripts].flatMap(({ text }) =>
    text.includes("localStorage") ? NEXT_THEMES_KEY.flatMap((pattern) => pattern.exec(text)?.[1] ?? []) : [],
  );
  const holdsTheme = (key: string) =>
    key !== KEPT_THEME_KEY && THEME_KEY.test(key) && /^(dark|light|auto|system)$/.test(storage[key]);
  return declared[0] ?? Object.keys(storage).find(holdsTheme);
}

/** Whether the site has an entry, which now holds the theme. */
export function storeForSite(theme: string, options?: ThemeOptions): boolean {
  return !!withStorage((storageArea) => {
    const key = options?.storageKey ?? guessSiteKey(storageArea);
    if (!key) return false;
    const oldValue = storageArea.getItem(key);
    const newValue = options?.storedValues?.[theme] ?? options?.values?.[theme] ?? theme;
    storageArea.setItem(key, newValue);
    // Theme libraries follow other tabs through this event, which a tab's own write does not fire.
    dispatch(window, new StorageEvent("storage", { key, oldValue, newValue, storageArea, url: location.href }));
    return true;
  });
}

/** Changes when the site saves anything. */
export const savedState = () => withStorage((storage) => JSON.stringify(storage) + document.cookie);

export const keptTheme = () => withStorage((storage) => storage.getItem(KEPT_THEME_KEY));

export const forgetTheme = () => withStorage((storage) => storage.removeItem(KEPT_THEME_KEY));

export function keepTheme(theme: string): boolean {
  withStorage((storage) => storage.setItem(KEPT_THEME_KEY, theme));
  return keptTheme() === theme;
}
