import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { parseJson, type SnapshotMeta, TEMPLATE_FILE } from "../../core/snapshot.ts";
import { storePages } from "../../site/stored-pages.ts";
import { buildIndex } from "../../text/search/build.ts";
import type { Template } from "../../text/template.ts";
import type { PageSet } from "./crawl/page-set.ts";
import { finishStoredPage } from "./finished-pages.ts";
import type { SiteToIndex } from "./job.ts";
import type { CrawledPageStore } from "./page-store.ts";
import { openStoredSnapshot, SnapshotWriter, type StoredAmendment } from "./snapshot-folder.ts";

/** A smaller site is built whole in about a second. */
const MIN_SITE_PAGES = 500;
const MAX_AMENDED_PAGES = 200;

/** Makes the changed pages readable and searchable ahead of the next snapshot. Undefined where that gains nothing. */
export async function writeAmendment(
  job: SiteToIndex,
  store: CrawledPageStore,
  site: PageSet,
  changed: Set<string>,
): Promise<StoredAmendment | undefined> {
  if (!job.pages || site.pages.length < MIN_SITE_PAGES || changed.size > MAX_AMENDED_PAGES) return undefined;
  const published = await openStoredSnapshot(job.out).catch(() => undefined);
  const template = await published?.load(TEMPLATE_FILE, parseJson<Template>).catch(() => undefined);
  if (!published || !template) return undefined;

  const folder = join(job.pages, "amendments");
  const writer = new SnapshotWriter(folder);
  try {
    const pages = site.pages.flatMap((page) =>
      changed.has(page.path) ? finishStoredPage(page, template, store).page : [],
    );
    const partOf = (pack: string) => ({
      ...{ base: job.base, pages, aliases: new Map() },
      write: (name: string, content: string | Uint8Array) => void writer.write(`${pack}/${name}`, content),
      deflate: (bytes: Uint8Array) => deflateSync(bytes, { level: 0 }),
    });
    await buildIndex(partOf("search"));
    const packs: SnapshotMeta["packs"] = { content: storePages(partOf("content")) };
    const meta = writer.publish({ ...published.meta, pageCount: pages.length, packs });
    return { folder, meta, replaces: [...changed] };
  } finally {
    writer.discard();
  }
}
