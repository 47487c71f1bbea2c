import type { Document } from "domhandler";
import type { ContentSelectors } from "../core/page-document.ts";
import { bylineDate } from "./content/byline.ts";
import { findMainContent } from "./content/main-content.ts";
import { type Metadata, readMetadata } from "./content/metadata.ts";
import { mixHashes, regionOf } from "./emit/blocks.ts";
import { type Emitted, emitMarkdown } from "./emit/emitter.ts";
import { linkResolver, parseUrl } from "./emit/links.ts";

/** A converted page from which the site's template has yet to be taken out. It holds no part of the tree. */
export interface PageDraft extends Emitted {
  path: string;
  metadata: Metadata;
  /** Whether the owner's selector chose the content. */
  isChosen: boolean;
  /** The regions that this page alone showed to be chrome. */
  chromeRegions: number[];
  /** Characters of text that it lacks, but for menus. */
  leftOut?: number;
}

export interface DraftOptions {
  selectors?: ContentSelectors;
  absoluteLinks?: boolean;
  /** All the page's visible text, navigation included. Only the owner's `remove` still applies. */
  wholePage?: boolean;
}

export function draftPage(root: Document, url: URL, options: DraftOptions = {}): PageDraft {
  const draft = draftContent(root, url, options);
  // A page with any visible text never comes out empty.
  const isEmpty = !draft.isChosen && draftTextLength(draft) === 0;
  return isEmpty ? draftContent(root, url, { ...options, wholePage: true }) : draft;
}

function draftContent(root: Document, url: URL, options: DraftOptions): PageDraft {
  const content = findMainContent(root, url, options.selectors, options.wholePage);
  const metadata = readMetadata(content, url);
  const base = parseUrl(metadata.base, url) ?? url;
  metadata.image = parseUrl(metadata.image, base)?.href;
  const { blocks, ...text } = emitMarkdown(content.roots, {
    skipped: content.skipped,
    callouts: content.callouts,
    tabs: content.tabs,
    resolve: linkResolver(url, base, options.absoluteLinks ?? false),
    typesetsTex: metadata.typesetsTex,
  });
  metadata.date ??= bylineDate({ ...text, blocks }, metadata.lang);
  // V8 keeps a whole string alive for each slice of it. Copies let the page's HTML go.
  return {
    ...structuredClone({ ...text, metadata }),
    blocks,
    path: url.pathname + url.search,
    isChosen: content.isChosen,
    leftOut: content.leftOut,
    chromeRegions: content.chrome.map(regionOf).filter(Boolean),
  };
}

/** Equal for pages with the same content, wherever they are served from and their links point to. */
export function draftFingerprint(draft: PageDraft): string {
  const forwards = draft.blocks.reduce((hash, block) => mixHashes(hash, block.hash), 1);
  const backwards = draft.blocks.reduceRight((hash, block) => mixHashes(hash, block.hash), 2);
  return [forwards, backwards, draftTextLength(draft)].map((number) => (number >>> 0).toString(36)).join("-");
}

/** Characters of text in the content, without markup. */
export function draftTextLength(draft: PageDraft): number {
  return draft.blocks.reduce((length, block) => length + block.length, 0);
}
