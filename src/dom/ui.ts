// What Toolfront's own widgets in a page have in common.

/**
 * The table's entry for `<html lang>`. Keys are language codes, with `zh` for Simplified and
 * `zh-Hant` for Traditional Chinese.
 */
export function inPageLanguage<T>(table: { en: T } & Record<string, T>): T {
  try {
    const { language, script } = new Intl.Locale(document.documentElement.lang.trim().replaceAll("_", "-")).maximize();
    return table[`${language}-${script}`] ?? table[language] ?? table.en;
  } catch {
    // No `lang`, or one that is no language tag.
    return table.en;
  }
}

/** Between `!important` rules the shadow tree's beat the page's, even inline ones. `all` leaves out `direction`. */
const ISOLATION = `:host{all:initial!important;display:contents!important;direction:ltr!important}
:host::before,:host::after{content:none!important}`;

/**
 * A host that takes no room and that page styles do not reach, not yet in the document. Style its
 * children, not `:host`, and in px, since `rem` follows the page. CSP does not govern constructed stylesheets.
 */
export function createShadowUi(css: string): { host: HTMLElement; root: ShadowRoot } {
  const host = document.createElement("toolfront-ui");
  const root = host.attachShadow({ mode: "open" });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(ISOLATION + css);
  root.adoptedStyleSheets = [sheet];
  return { host, root };
}
