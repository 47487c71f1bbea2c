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

export function pageFilter({ year, prefix, lang }: Filters): (page: CatalogEntry) => boolean {
  const start = comparable(prefix ?? "");
  const tag = `${lang?.toLowerCase().replace("_", "-")}-`;
  return ([path, language, date]) =>
    (!year || date.startsWith(`${year}-`)) &&
    (!prefix || comparable(path).startsWith(start)) &&
    (!lang || `${language}-`.startsWith(tag) || tag.startsWith(`${language}-`));
}
