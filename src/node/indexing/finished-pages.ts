// A site's pages without its template, with their text left on disk until it is used.
import { isDeepStrictEqual } from "node:util";
import { LRUCache } from "lru-cache";
import { hash32 } from "../../core/hash.ts";
import type { PageDocument } from "../../core/page-document.ts";
import { linksIn, type PageOutline } from "../../core/site-memory.ts";
import { finishPage } from "../../text/page.ts";
import { learnTemplate, type Template } from "../../text/template.ts";
import type { BuildCache } from "./build-cache.ts";
import { digestOf } from "./crawl/describe-page.ts";
import type { IndexedPage } from "./crawl/page-set.ts";
import type { CrawledPageStore } from "./page-store.ts";

/** A template shows on a fifth of the pages at least, so a sample finds it as surely as all of them. */
const TEMPLATE_SAMPLE = 1000;
/** A site of this many characters is read from disk once. */
const CACHED_CHARS = 24e6;

type Head = Omit<PageDocument, "markdown" | "sections">;

interface Summary {
  head: Head;
  outline: PageOutline;
  /** By pack id. */
  findings: Record<string, unknown>;
}

export function templateOf(pages: IndexedPage[], store: CrawledPageStore, memory: BuildCache): Template {
  const sample = pages
    .map(({ path, key }) => ({ key, draw: Math.imul(hash32(path), 0x9e3779b1) }))
    .sort((a, b) => a.draw - b.draw)
    .slice(0, TEMPLATE_SAMPLE)
    .map(({ key }) => key);
  const key = `template ${digestOf(sample.join())}`;
  const draftOf = (page: string) => {
    const description = store.description(page);
    return "draft" in description ? description.draft : [];
  };
  const template = memory.get<Template>(key) ?? learnTemplate(sample.flatMap(draftOf));
  memory.set(key, template);
  return template;
}

class LazyPage implements PageDocument {
  declare path: string;
  declare title: string;
  declare jsonLd: string[];
  readonly #load: () => PageDocument;

  constructor(head: Head, load: () => PageDocument) {
    Object.assign(this, head);
    this.#load = load;
  }

  get markdown() {
    return this.#load().markdown;
  }

  get sections() {
    return this.#load().sections;
  }

  toJSON(): PageDocument {
    return this.#load();
  }
}

export function finishStoredPage({ path, key }: IndexedPage, template: Template, store: CrawledPageStore) {
  const description = store.description(key);
  const page = { ...("draft" in description ? finishPage(description.draft, template) : description.finished), path };
  return { page, findings: description.findings };
}

/** Most pages give a pack what the page before gave it, such as the site's search form. One copy serves them all. */
function findingSharer(): (findings: Summary["findings"]) => Summary["findings"] {
  const last = new Map<string, unknown>();
  return (findings) => {
    const shared: Summary["findings"] = {};
    for (const [id, finding] of Object.entries(findings)) {
      if (finding === undefined) continue;
      if (!isDeepStrictEqual(finding, last.get(id))) last.set(id, finding);
      shared[id] = last.get(id);
    }
    return shared;
  };
}

export function finishPages(pages: IndexedPage[], template: Template, store: CrawledPageStore, memory: BuildCache) {
  const templateDigest = digestOf(JSON.stringify(template)).slice(0, 8);
  const loaded = new LRUCache<string, PageDocument>({
    maxSize: CACHED_CHARS,
    sizeCalculation: ({ markdown, sections }) => Math.min(CACHED_CHARS, 500 + markdown.length + 100 * sections.length),
  });
  const finish = (indexed: IndexedPage) => {
    const finished = finishStoredPage(indexed, template, store);
    loaded.set(indexed.key, finished.page);
    return finished;
  };

  const summaries = new Map<PageDocument, Omit<Summary, "head">>();
  const share = findingSharer();
  for (const indexed of pages) {
    const key = `page ${templateDigest} ${indexed.key}`;
    let summary = memory.get<Summary>(key);
    if (!summary) {
      const { page, findings } = finish(indexed);
      const { markdown, sections: _, ...head } = page;
      const outline = { digest: digestOf(JSON.stringify(page)), length: markdown.length, links: linksIn(markdown) };
      // A copy: slices would keep the page's text alive.
      summary = { ...structuredClone({ head, outline }), findings };
      memory.set(key, summary);
    }
    const page = new LazyPage(summary.head, () => loaded.get(indexed.key) ?? finish(indexed).page);
    summaries.set(page, { outline: summary.outline, findings: share(summary.findings) });
  }
  return summaries;
}
