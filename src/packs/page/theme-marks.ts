// The class, attribute and storage entry that say which theme is on.
import type { ThemeOptions } from "./options.ts";
import { findThemeAttribute, findThemeClassRoot, themeClassOf } from "./signs.ts";
import { themesOf } from "./theme-names.ts";

export interface Marks {
  /** Undefined while they name no theme, as with `auto`. */
  read(): string | undefined;
  write(theme: string): void;
}

const tokens = (classes = "") => classes.split(/\s+/).filter(Boolean);

function attributeMarks(element: Element, name: string, options?: ThemeOptions): Marks {
  const markOf = (theme: string) => options?.values?.[theme] ?? theme;
  return {
    read: () => themesOf(options).find((theme) => markOf(theme) === (element.getAttribute(name) ?? "")),
    write: (theme) => element.setAttribute(name, markOf(theme)),
  };
}

function classMarks({ classList }: Element, classes: Record<string, string>): Marks {
  const mostSpecificFirst = Object.keys(classes).sort((a, b) => tokens(classes[b]).length - tokens(classes[a]).length);
  return {
    read: () => mostSpecificFirst.find((theme) => tokens(classes[theme]).every((name) => classList.contains(name))),
    write(theme) {
      classList.remove(...Object.values(classes).flatMap(tokens));
      classList.add(...tokens(classes[theme]));
    },
  };
}

function namedMarks(options: ThemeOptions): Marks[] {
  const element = document.querySelector(options.element ?? "html");
  const classes = typeof options.class === "string" ? { light: "", dark: options.class } : options.class;
  if (!element) return [];
  return [
    ...(options.attribute ? [attributeMarks(element, options.attribute, options)] : []),
    ...(classes ? [classMarks(element, classes)] : []),
  ];
}

function foundMarks(options?: ThemeOptions): Marks[] {
  const attribute = findThemeAttribute();
  const root = findThemeClassRoot();
  const classFor = (theme: string) => (root && themeClassOf(root)?.replace(/dark|light/, theme)) ?? "";
  return [
    ...(attribute?.ownerElement ? [attributeMarks(attribute.ownerElement, attribute.name, options)] : []),
    ...(root ? [classMarks(root, { light: classFor("light"), dark: classFor("dark") })] : []),
  ];
}

/** The marks that the owner names, or else those that the page shows. */
export function findMarks(options?: ThemeOptions): Marks | undefined {
  const all = options?.class || options?.attribute ? namedMarks(options) : foundMarks(options);
  if (all.length === 0) return undefined;
  return {
    read: () => all.map((marks) => marks.read()).find(Boolean),
    write(theme) {
      for (const marks of all) marks.write(theme);
    },
  };
}
