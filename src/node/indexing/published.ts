// The pages that are published, for a crawl to compare with and to fall back on.
import { linksIn } from "../../core/site-memory.ts";
import type { Snapshot } from "../../core/snapshot.ts";
import { DamagedFile } from "../../edge/checksums.ts";
import { findStoredPage, storedPages } from "../../site/stored-pages.ts";
import { digestOf } from "./crawl/describe-page.ts";
import { pageSetOf } from "./crawl/page-set.ts";
import { isPage, type PageReading } from "./crawl/reading.ts";
import type { CrawledPageStore } from "./page-store.ts";

export function publishedIn({ accepted }: CrawledPageStore): Map<string, PageReading> {
  const entries = pageSetOf(accepted).pages.map(({ path }) => [path, accepted.get(path)] as const);
  return new Map(entries.flatMap(([path, reading]) => (isPage(reading) ? [[path, reading]] : [])));
}

/** Where no crawl has left its readings, as after an upgrade or on a fresh machine, the snapshot stands in. */
export async function publishedInSnapshot(snapshot: Snapshot): Promise<Map<string, PageReading>> {
  const published = new Map<string, PageReading>();
  try {
    for await (const { path, title, markdown, lang = "" } of storedPages(snapshot)) {
      const digest = digestOf(markdown);
      const page = { fingerprint: digest, face: digest, length: markdown.length, htmlTitle: title, lang };
      published.set(path, { askedAt: 0, key: digestOf(path, digest), page });
    }
  } catch (error) {
    // Only a crawl can mend it now, so it must not stop one.
    if (!(error instanceof DamagedFile)) throw error;
  }
  return published;
}

/** Copies a page's text from the snapshot to the store. Its links stand in for those of the whole page. */
export async function restorePage(
  snapshot: Snapshot | undefined,
  store: CrawledPageStore,
  path: string,
  { key }: PageReading,
) {
  const finished = snapshot && (await findStoredPage(snapshot, new URL(`http://site${path}`)).catch(() => undefined));
  if (!finished) return false;
  const links = linksIn(finished.markdown).replace(/#.*/g, "").split("\n").filter(Boolean);
  store.keep(key, { description: { finished, findings: {} }, leads: { links, lists: [], origins: [] } });
  return true;
}
