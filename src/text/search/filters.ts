import { decodePath } from "../../core/paths.ts";
import type { CatalogEntry } from "./format.ts";

export interface Filters {
  year?: number;
  /** The start of a path, from the site's origin. */
  prefix?: string;
  /** `pt` covers `pt-BR`. `pt-BR` covers plain `pt`, but not `pt-PT`. */
  lang?: string;
}

const comparable = (path: string) => decodePath(path).normalize().toLowerCase();

/** By page, whether it passes. On a site that names no language at all, `lang` cannot rule a page out. */
export function filterPages(catalog: CatalogEntry[], { year, prefix, lang }: Filters): boolean[] {
  const start = comparable(prefix ?? "");
  const tag = lang && catalog.some(([, language]) => language) && `${lang.toLowerCase().replace("_", "-")}-`;
  return catalog.map(
    ([path, language, date]) =>
      (!year || date.startsWith(`${year}-`)) &&
      (!tag || `${language}-`.startsWith(tag) || tag.startsWith(`${language}-`)) &&
      (!prefix || comparable(path).startsWith(start)),
  );
}
