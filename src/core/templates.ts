// An owner's text with `{name}` where an argument goes. `\{` is a brace of its own.

const PLACEHOLDER = /\\([\\{])|\{([\w-]+)\}/g;

export const placeholdersIn = (template: string): string[] =>
  [...template.matchAll(PLACEHOLDER)].flatMap(([, , name]) => name ?? []);

/** In one pass, so that braces in an argument stay text. */
export const fillTemplate = (template: string, textOf: (name: string) => string): string =>
  template.replace(PLACEHOLDER, (_, escaped?: string, name = "") => escaped ?? textOf(name));

/** The template that gives exactly this text. */
export const asTemplate = (text: string): string => text.replace(/\\(?=[\\{]|$)|\{(?=[\w-]+\})/g, "\\$&");
