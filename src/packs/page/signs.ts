// What the probe and the handlers both look for. It is inside the bridge's budget.

/** A muted video that starts by itself is decoration. */
export const MEDIA = "audio,video:not([autoplay][muted])";

/** Holds a theme that an agent set and that the site does not keep by itself. */
export const KEPT_THEME_KEY = "toolfront-theme-v1";

const THEME_ATTRIBUTE = /^(data-)?(\w+-)?(theme|color-(mode|scheme))$/;
const THEME_CLASS = /^(theme-)?(dark|light)(-mode|-theme)?$/;
/** Material for MkDocs has a radio button for each palette. */
export const PALETTE = "[name=__palette]";
const TOGGLE_NAME =
  /(theme|scheme|(dark|color).?mode|dark)[-_]?(toggle|switch)|(toggle|switch)[-_]?(theme|dark|appearance)/i;
const TOGGLE_LABEL = /(dark|light|night) (mode|theme)|(toggle|switch) (\w+ )?(theme|scheme|dark)/i;

const roots = () => [...document.querySelectorAll("html,body")];

export const findThemeAttribute = (): Attr | undefined =>
  roots()
    .flatMap((root) => [...root.attributes])
    .find(({ name, value }) => THEME_ATTRIBUTE.test(name) && /^(dark|light|auto|system)$/.test(value));

export const themeClassOf = (root: Element): string | undefined =>
  [...root.classList].find((name) => THEME_CLASS.test(name));

export const findThemeClassRoot = (): Element | undefined => roots().find(themeClassOf);

export const isNamedAsToggle = ({ id, className }: Element): boolean => TOGGLE_NAME.test(`${id} ${className}`);

/** Controls that speak of the theme. Never one in a form, which a click might send, nor one that opens a menu. */
export const findThemeToggles = (): HTMLElement[] =>
  [...document.querySelectorAll<HTMLElement>(":is(button,[type=checkbox]):not(form *,[form],[aria-haspopup])")].filter(
    (control) =>
      isNamedAsToggle(control) || TOGGLE_LABEL.test(control.ariaLabel || control.title || `${control.textContent}`),
  );
