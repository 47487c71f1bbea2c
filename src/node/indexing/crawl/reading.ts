import type { PageDocument } from "../../../core/page-document.ts";
import type { PageDraft } from "../../../text/page.ts";
import type { Skip } from "./report.ts";

/** What the site answered at one address. Small, since a crawl holds one for every address. */
export interface Reading {
  /** When the site was last asked. */
  askedAt: number;
  /** Of an answer that was no page. */
  status?: number;
  /** Why it is not indexed. */
  skip?: Skip;
  /** The path on the site that it leads to. */
  redirect?: string;
  page?: PageFacts;
  /** Names the body as it was converted: its `Description` and `Leads` are stored under it. */
  key?: string;
  /** The code and the settings that converted it. */
  converter?: string;
  etag?: string;
  lastModified?: string;
  /** The lines of X-Robots-Tag, and the contents of the page's own meta tags. */
  robots?: { headers: string[]; tags: string[] };
  /** What the sitemap said when the site was asked. */
  lastmod?: string;
  /** It has failed since then, and this is its last good reading. */
  heldSince?: number;
  /** It only sorts or filters this other page. */
  viewOf?: string;
}

export interface PageFacts {
  fingerprint: string;
  /** Equal for a notice that stands in for many pages, whatever time or request id it shows. */
  face: string;
  length: number;
  /** The `<title>` and `<html lang>`, as written. */
  htmlTitle: string;
  lang: string;
  /** Its text is in another language than `lang`. */
  isMislabelled?: boolean;
  /** It is the `x-default` of its translations. */
  isDefaultLanguage?: boolean;
  siteName?: string;
  /** The path that the page names as its canonical address, if that is on the site. */
  canonical?: string;
}

/** A page's text, and what each pack's survey found in it, by pack id. */
export type Description = { findings: Record<string, unknown> } & (
  | { draft: PageDraft }
  // Taken from a snapshot, where no earlier crawl has left a draft.
  | { finished: PageDocument }
);

/** Where a page leads a crawl, as paths. */
export interface Leads {
  links: string[];
  /** Feeds and sitemaps. */
  lists: string[];
  /** The origins that its links name, of those that are the site's. */
  origins: string[];
}

export type PageReading = Reading & { page: PageFacts; key: string };

export const isPage = (reading: Reading | undefined): reading is PageReading => !!reading?.page && !reading.skip;
