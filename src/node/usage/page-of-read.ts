// The path that a read is stored under. An address outside the index may be personal, and gives "".
import { LRUCache } from "lru-cache";
import type { Snapshot } from "../../core/snapshot.ts";
import type { SiteState } from "../../edge/host.ts";
import { MARKDOWN_MARKER } from "../../edge/markdown/twin.ts";
import { addressOf } from "../../site/addresses.ts";
import { findStoredPath } from "../../site/stored-pages.ts";
import { pagesOfTwin } from "../../site/twins.ts";
import { PAST_LIMIT, READ_LIMITS, type StoredRead } from "./types.ts";

async function indexedPath(snapshot: Snapshot, address: string): Promise<string> {
  const { pathname, search } = addressOf(address.replace(MARKDOWN_MARKER, ""));
  // Some sites tell their pages apart by the query, and others are only sent one by a tracker.
  for (const query of search ? [search, ""] : [""]) {
    for (const page of [pathname, ...pagesOfTwin(pathname)]) {
      const path = await findStoredPath(snapshot, { pathname: page, search: query });
      if (path) return path;
    }
  }
  return "";
}

export function pageFinder() {
  const known = new LRUCache<string, string>({ max: READ_LIMITS.pages });
  let knownFor: Snapshot | undefined;

  return ({ plan, snapshot }: SiteState, { path, format, isMissing }: StoredRead): string | Promise<string> => {
    if (!path || path === PAST_LIMIT) return path;
    if (isMissing) {
      // A session id may follow a semicolon.
      const pathname = path.replace(/[?;].*/s, "");
      return plan.access.isExcluded({ pathname, search: "" }) ? "" : pathname;
    }
    if (format === "llms") {
      const { pathname } = addressOf(path);
      return ["llms.txt", "llms-full.txt"].some((name) => pathname === plan.base + name) ? pathname : "";
    }
    if (!snapshot) return "";
    if (knownFor !== snapshot) known.clear();
    knownFor = snapshot;
    const remember = (page: string) => {
      known.set(path, page);
      return page;
    };
    // A damaged snapshot is noticed by its readers. Here it costs only the page's name.
    return known.get(path) ?? indexedPath(snapshot, path).then(remember, () => "");
  };
}
