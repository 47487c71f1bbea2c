import type { ThemeOptions } from "./options.ts";

export function themesOf({ values, class: classes, storedValues }: ThemeOptions = {}): string[] {
  return Object.keys(values ?? (typeof classes === "object" ? classes : storedValues) ?? { light: "", dark: "" });
}
