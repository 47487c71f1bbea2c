import { titleKeys } from "./content/title.ts";
import { draftFingerprint, type PageDraft } from "./draft.ts";
import { type Block, CALLOUT_BLOCK, CODE_BLOCK, mixHashes } from "./emit/blocks.ts";

/** What a site repeats around its content, as hashes. Small enough for a browser to fetch. */
export interface Template {
  version: 1;
  /** Text that recurs in the same place. */
  blocks: string[];
  /** Places that hold only links, though not the same ones on each page, such as "previous" and "next". */
  linkSlots: string[];
  /** Containers that are plainly chrome on most pages, and so on the rest too. */
  regions: string[];
  /** Parts of `<title>` that name the site. */
  siteNames: string[];
}

const MAX_BLOCKS = 400;
const MAX_OTHER_KEYS = 40;
/** Two pages can share text by chance. */
const MIN_PAGES = 3;
const MIN_PART_PAGES = 8;
/** "Nearly all" of the pages that could have had it. */
const USUAL = 0.8;
const RARE = 0.05;
/** A block with this share of its text in links is a list of links. */
const LINKED_SHARE = 0.6;
/** A part of the title that this share of the pages have is the site's name. */
const SITE_NAME_SHARE = 0.6;
/** A template may serve one part of a site, such as its blog, but not a handful of its pages. */
const MIN_SITE_SHARE = 0.2;
/** Shorter text may be a value that many pages happen to share, such as "In stock". */
export const SHORT_TEXT = 40;

const keyOf = (hash: number) => (hash >>> 0).toString(36);
export const blockKey = ({ slot, hash }: Block): string => keyOf(mixHashes(slot, hash));
export const slotKey = ({ slot }: Block): string => keyOf(slot);
export const regionKey = ({ region }: Block): string => keyOf(region);
export const isLinks = ({ length, linked }: Block): boolean => linked > 0 && linked >= length * LINKED_SHARE;

class Counts<Key> extends Map<Key, number> {
  /** Counts each of `keys` once. */
  addPage(keys: Key[]): void {
    for (const key of new Set(keys)) this.set(key, this.of(key) + 1);
  }

  of(key: Key): number {
    return this.get(key) ?? 0;
  }
}

/** Learns what is not content from a site's pages. Their order does not matter, nor do copies of a page. */
export function learnTemplate(drafts: PageDraft[]): Template {
  const languages = new Map<string, Map<string, PageDraft>>();
  for (const draft of drafts.toSorted((a, b) => compare(a.path, b.path) || compare(a.markdown, b.markdown))) {
    const language = draft.metadata.lang?.toLowerCase() ?? "";
    const pages = languages.get(language) ?? new Map<string, PageDraft>();
    languages.set(language, pages.set(draftFingerprint(draft), draft));
  }
  const groups = [...languages.values()].map((pages) => [...pages.values()]);
  // A language with too few pages to learn from still shares the untranslated parts of the site.
  if (groups.length > 1) groups.push(groups.flat());
  return {
    version: 1,
    blocks: commonest(groups.flatMap(repeatedBlocks), MAX_BLOCKS),
    linkSlots: commonest(groups.flatMap(linkSlots), MAX_OTHER_KEYS),
    regions: commonest(chromeRegions(groups.at(-1) ?? []), MAX_OTHER_KEYS),
    siteNames: commonest(groups.flatMap(siteNames), MAX_OTHER_KEYS),
  };
}

type Found = [key: string, pages: number];

const compare = (a: string, b: string) => (a < b ? -1 : a > b ? 1 : 0);

function commonest(found: Found[], limit: number): string[] {
  const keys = found.sort((a, b) => b[1] - a[1] || compare(a[0], b[0])).map(([key]) => key);
  return [...new Set(keys)].slice(0, limit).sort();
}

function repeatedBlocks(pages: PageDraft[]): Found[] {
  const placed = ({ slot, hash }: Block) => mixHashes(slot, hash);
  const titleOf = (page: PageDraft) => page.blocks.find(({ kind }) => kind === 1)?.hash;
  const [blocks, slots, headings, titles] = [
    new Counts<number>(),
    new Counts<number>(),
    new Counts<number>(),
    new Counts<number | undefined>(),
  ];
  for (const page of pages) {
    blocks.addPage(page.blocks.map(placed));
    slots.addPage(page.blocks.map(({ slot }) => slot));
    headings.addPage(page.blocks.filter(({ kind }) => kind > 0).map(({ hash }) => hash));
    titles.addPage([titleOf(page)]);
  }

  const timesQuoted = (title: number | undefined) =>
    title !== undefined && titles.has(title) && titles.of(title) <= headings.of(title) / 2 ? headings.of(title) : 0;
  const found = new Map<string, number>();
  const owned = new Set<string>();
  for (const page of pages) {
    // Archives repeat a post under its title. What appears no more often than that title is the post's own.
    const quoted = timesQuoted(titleOf(page));
    let isTeaser = false;
    for (const block of page.blocks) {
      if (block.kind > 0) isTeaser = timesQuoted(block.hash) > 0 && isLinks(block);
      const count = blocks.of(placed(block));
      // A warning that only some pages have, such as those of an old version, says something about them.
      const isContent = block.kind === CODE_BLOCK || (block.kind === CALLOUT_BLOCK && count < pages.length * USUAL);
      // So does a table, such as the dates on which several tours run.
      const isData = count < pages.length && page.markdown[block.start] === "|" && !isLinks(block);
      if (count < MIN_PAGES || count < pages.length * MIN_SITE_SHARE || isContent || isData) continue;
      const mayBeValue = block.length < SHORT_TEXT && block.kind === 0 && !isLinks(block);
      if (count <= quoted) owned.add(blockKey(block));
      else if (count >= USUAL * (mayBeValue || isTeaser ? pages.length : slots.of(block.slot)))
        found.set(blockKey(block), count);
    }
  }
  return [...found].filter(([key]) => !owned.has(key));
}

function linkSlots(pages: PageDraft[]): Found[] {
  const [withLinks, withProse] = [new Counts<number>(), new Counts<number>()];
  for (const { blocks } of pages) {
    withLinks.addPage(blocks.filter((block) => isLinks(block) && block.kind === 0).map(({ slot }) => slot));
    withProse.addPage(blocks.filter((block) => !isLinks(block) && block.length >= SHORT_TEXT).map(({ slot }) => slot));
  }
  return [...withLinks]
    .filter(([slot, count]) => count >= Math.max(MIN_PAGES, pages.length * USUAL) && withProse.of(slot) <= count * RARE)
    .map(([slot, count]) => [keyOf(slot), count]);
}

function chromeRegions(pages: PageDraft[]): Found[] {
  const [asChrome, asContent] = [new Counts<number>(), new Counts<number>()];
  for (const { blocks, chromeRegions } of pages) {
    asChrome.addPage(chromeRegions);
    asContent.addPage(blocks.map(({ region }) => region));
  }
  return [...asChrome]
    .filter(([region, count]) => count >= MIN_PAGES && asContent.has(region) && asContent.of(region) <= count / 2)
    .map(([region, count]) => [keyOf(region), count]);
}

function siteNames(pages: PageDraft[]): Found[] {
  const titles = pages.map(({ metadata }) => titleKeys(metadata));
  const sharedBy = (least: number, some: string[][]) => {
    const parts = new Counts<string>();
    for (const keys of some) parts.addPage(keys);
    return [...parts].filter(([, count]) => count >= least);
  };
  const names = sharedBy(Math.max(MIN_PAGES, pages.length * SITE_NAME_SHARE), titles);
  if (names.length > 0) return names;
  // Each manual or language of a site may have its own name, which then stands beside many different titles.
  const distinct = new Map(titles.filter((keys) => keys.length > 1).map((keys) => [keys.join(), keys]));
  return sharedBy(Math.max(MIN_PART_PAGES, pages.length * MIN_SITE_SHARE), [...distinct.values()]);
}
