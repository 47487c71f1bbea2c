// Finds the site's own theme switch. It is pressed unasked, so a control that only mentions a theme is not enough.
import { click, dispatch } from "../../dom/press.ts";
import type { ThemeOptions } from "./options.ts";
import { findThemeToggles, isNamedAsToggle, PALETTE } from "./signs.ts";

/** Switches of widely used generators, whose labels are translated. */
const KNOWN_TOGGLES = {
  docusaurus: "[class*=colorModeToggle] > button",
  vitepress: "button.VPSwitchAppearance",
};

const MKDOCS_PALETTE = `input${PALETTE}:not([data-md-color-media="(prefers-color-scheme)"])`;
/** Controls that each stand for one theme. */
const KNOWN_CHOICES: Record<string, Record<string, string>> = {
  mkdocsMaterial: {
    dark: `${MKDOCS_PALETTE}[data-md-color-scheme=slate]`,
    light: `${MKDOCS_PALETTE}:not([data-md-color-scheme=slate])`,
  },
  bootstrap: { dark: "button[data-bs-theme-value=dark]", light: "button[data-bs-theme-value=light]" },
};

/** All the words that a switch's label has. */
const SWITCH_WORDS = new Set(
  `switch toggle change turn enable disable activate use to between on off the and or is currently current now site
  color colour mode theme scheme appearance dark light night day system auto automatic`.split(/\s+/),
);
/** A label that names another deed, or quotes something, belongs to a control for a record. */
const OTHER_DEED = /["“„«]|\b(delete|remove|save|send|submit|buy|add|close|select|edit|install|vote|done|complete)\b/i;
const RECORD = "li,tr,[role=row],[role=listitem],article";
const SITE_FRAME = "header,nav,footer,aside,[role=banner],[role=navigation],[role=menu],[role=toolbar]";

function labelOf(control: HTMLElement): string {
  const [label] = (control as HTMLInputElement).labels ?? [];
  return control.ariaLabel || control.textContent?.trim() || label?.textContent?.trim() || control.title;
}

function isClearlyToggle(control: HTMLElement): boolean {
  const label = labelOf(control);
  if (control.matches(":disabled") || OTHER_DEED.test(label)) return false;
  if (isNamedAsToggle(control)) return true;
  // A task in a list may well be called "Dark mode".
  const record = control.closest(RECORD);
  if (record && !record.parentElement?.closest(SITE_FRAME)) return false;
  return !!label
    .toLowerCase()
    .match(/\p{L}+/gu)
    ?.every((word) => SWITCH_WORDS.has(word));
}

export function findToggle(options?: ThemeOptions): HTMLElement | null | undefined {
  if (options) return options.toggle ? document.querySelector<HTMLElement>(options.toggle) : undefined;
  const known = document.querySelector<HTMLElement>(`${Object.values(KNOWN_TOGGLES)}`);
  const found = findThemeToggles().filter(isClearlyToggle);
  return known ?? found.find(isNamedAsToggle) ?? found[0];
}

/** A menu of nothing but themes, as Starlight has. Light and dark alone might be a product's colours. */
function isThemeMenu(menu: HTMLSelectElement): boolean {
  const values = [...menu.options].map(({ value }) => value);
  const followsSystem = (value: string) => value === "auto" || value === "system";
  const isNamed = /theme|scheme|appearance/i.test(`${[menu.id, menu.name, menu.className, menu.ariaLabel]}`);
  return (
    values.every((value) => value === "dark" || value === "light" || followsSystem(value)) &&
    (isNamed || values.some(followsSystem))
  );
}

/** Picks the theme where the site has a control for each. False if it has none. */
export function chooseTheme(theme: string): boolean {
  const selectors = Object.values(KNOWN_CHOICES).flatMap((choices) => choices[theme] ?? []);
  const choice = selectors.length > 0 ? document.querySelector<HTMLElement>(`${selectors}`) : null;
  if (choice) {
    click(choice);
    return true;
  }
  const menu = [...document.querySelectorAll<HTMLSelectElement>(`select:not(form *,[form],:disabled)`)].find(
    isThemeMenu,
  );
  const option = [...(menu?.options ?? [])].find(({ value }) => value === theme);
  if (!menu || !option) return false;
  option.selected = true;
  for (const type of ["input", "change"]) dispatch(menu, new Event(type, { bubbles: true }));
  return true;
}
