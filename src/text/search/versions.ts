import type { PageDocument } from "../../core/page-document.ts";

/** A folder such as `/1.0/`, `/v2/` or `/3.x/`, or one that generators name so. A bare number may be a year or an id. */
const VERSION_FOLDER = /\/(v\d+(?:\.[\dx]+)*|\d+(?:\.[\dx]+)+|latest|stable|current|next|dev|nightly)(?=\/)/i;
/** From the surest sign of the current version. Numbers follow, and then what is not released. */
const CURRENT_NAMES = ["", "stable", "current", "latest"];

export interface OtherVersion {
  page: number;
  /** As its path has it, without a leading `v`. */
  version: string;
}

function byCurrency(a: string, b: string): number {
  const rank = (name: string) =>
    CURRENT_NAMES.includes(name) ? CURRENT_NAMES.indexOf(name) : CURRENT_NAMES.length + Number(!/\d/.test(name));
  return rank(a) - rank(b) || b.localeCompare(a, "en", { numeric: true });
}

/** The pages of which the site has a more current version, at a path that differs only in that. */
export function findOtherVersions(pages: Pick<PageDocument, "path">[]): OtherVersion[] {
  const marked = pages.map(({ path }, page) => ({
    page,
    key: path.replace(VERSION_FOLDER, ""),
    version: VERSION_FOLDER.exec(path)?.[1]?.toLowerCase().replace(/^v/, "") ?? "",
  }));
  const current = new Map<string, string>();
  for (const { key, version } of marked) {
    const known = current.get(key);
    if (known === undefined || byCurrency(version, known) <= 0) current.set(key, version);
  }
  return marked.flatMap(({ page, key, version }) => (current.get(key) === version ? [] : { page, version }));
}

const OTHER_VERSION_FACTOR = 0.4;
const NAMED_VERSION_FACTOR = 1.5;
const CHOSEN_VERSION_FACTOR = 3;

/** What to multiply those pages' scores by. A query that names a version asks for it, less surely than `chosen`. */
export function versionFactors(others: OtherVersion[], query: string, chosen = ""): Map<number, number> | undefined {
  if (others.length === 0) return undefined;
  const named = [...query.toLowerCase().matchAll(/\b(?:v(?:ersion)? ?(\d+(?:\.[\dx]+)*)|(\d+(?:\.[\dx]+)+))/g)].map(
    ([, marked, dotted]) => marked ?? dotted,
  );
  const factorOf = (version: string) => {
    if (chosen) return isVersion(version, chosen) ? CHOSEN_VERSION_FACTOR : OTHER_VERSION_FACTOR;
    return named.includes(version) ? NAMED_VERSION_FACTOR : OTHER_VERSION_FACTOR;
  };
  return new Map(others.map(({ page, version }) => [page, factorOf(version)]));
}

/** `2` covers `2.4`, and `2.x` covers `2.4.1`. */
export function isVersion(version: string, asked: string): boolean {
  const [a, b] = [version, asked].map(
    (name) =>
      `${name
        .trim()
        .toLowerCase()
        .replace(/^v(ersion)? ?|(\.x)+$/g, "")}.`,
  );
  return !!a && !!b && (a.startsWith(b) || b.startsWith(a));
}

export const versionIn = (path: string): string | undefined => VERSION_FOLDER.exec(path)?.[1];
