import type { OtherVersion } from "./versions.ts";

/**
 * The index is a set of immutable files, each compressed by us because a static host may not do it:
 *
 * - `root`: where everything else is. Every query reads it.
 * - `terms-N`: a stretch of the sorted vocabulary, so the forms of a word lie together, with the short posting lists.
 * - `list-N`: one long posting list, which a query reads only if its budget allows.
 * - `text-N`: consecutive passages, for snippets and the final ranking.
 * - `catalog`: each page's path, language and date, for filters.
 */
export const INDEX_VERSION = 1;

export const ROOT_FILE = "root.bin";
export const CATALOG_FILE = "catalog.bin";
export const shardFile = (shard: number) => `terms-${shard}.bin`;
export const listFile = (list: number) => `list-${list}.bin`;
export const blockFile = (block: number) => `text-${block}.bin`;
/** Those that say which passages hold a term, without their text. */
export const isRankingFile = (name: string) => name === ROOT_FILE || /^(terms|list)-/.test(name);

export interface Root {
  version: number;
  /** Passages are numbered through the site, page after page. */
  passagesPerPage: number[];
  passagesPerBlock: number[];
  /** A digit for each passage: `LISTING`, else 1 and up as more pages link to it. */
  standings: string;
  /** By page: 0, or how many pages ahead (behind, if negative) the main one among its translations is. */
  mainTranslation: number[];
  /** Absent where the site has one version of each page. */
  otherVersions?: OtherVersion[];
  /** The commonest first. Absent where no page names one. */
  languages?: string[];
  /** The least term that each shard may hold. */
  shardStarts: string[];
  /** Words so frequent that they are not worth a download, unless the query has no others. */
  stopTerms: string[];
  /** Word endings that this site's vocabulary shows to be inflections. */
  endings: string[];
}

export const LISTING = 0;

export type CatalogEntry = [path: string, lang: string, date: string];

export interface StoredPassage {
  path: string;
  title: string;
  date?: string;
  anchor?: string;
  section?: string;
  isTable?: true;
  text: string;
}

/** Marks a word written backwards. Such entries have no postings; they find a word whose beginning is misspelt. */
const MIRROR = "~";
export const mirror = (word: string) => MIRROR + [...word].reverse().join("");
export const unmirror = (term: string) => [...term.slice(MIRROR.length)].reverse().join("");
export const isMirrored = (term: string) => term.startsWith(MIRROR);

/** How a term stands in a passage, packed in one number. */
const FREQUENCY_LEVELS = 32;
const LEAST_FREQUENCY = 0.1;
const FREQUENCY_STEP = 1.18;
const HEADING_LEVELS = 7;
/** By multiplication alone, which gives the same bits in every engine. */
const FREQUENCIES = [0, LEAST_FREQUENCY];
for (let level = LEAST_FREQUENCY; FREQUENCIES.length < FREQUENCY_LEVELS; ) {
  level *= FREQUENCY_STEP;
  FREQUENCIES.push(level);
}

const last = { frequency: LEAST_FREQUENCY, level: 1 };

/** `frequency` is already scaled by the passage's length; `headingShare` runs from 0 to 1. */
export function packPosting(frequency: number, headingShare: number): number {
  // Most terms of a passage occur once, so most calls repeat the last.
  if (frequency !== last.frequency) {
    const level = 1 + Math.round(Math.log(frequency / LEAST_FREQUENCY) / Math.log(FREQUENCY_STEP));
    last.frequency = frequency;
    last.level = Math.max(1, Math.min(FREQUENCY_LEVELS - 1, level));
  }
  return last.level + Math.round(Math.min(1, headingShare) * HEADING_LEVELS) * FREQUENCY_LEVELS;
}
export const frequencyOf = (posting: number) => FREQUENCIES[posting % FREQUENCY_LEVELS] ?? 0;
export const headingShareOf = (posting: number) => Math.floor(posting / FREQUENCY_LEVELS) / HEADING_LEVELS;

/** Gives in turn a passage's distance from the one before, and its packed posting. */
export interface Postings {
  next(): number;
}

/** Reads numbers of seven bits a byte, low bits first. */
export class VarintReader {
  readonly bytes: Uint8Array;
  offset: number;

  constructor(bytes: Uint8Array, offset = 0) {
    this.bytes = bytes;
    this.offset = offset;
  }

  next(): number {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = this.bytes[this.offset++] ?? 0;
      value |= (byte & 127) << shift;
      if (byte < 128) return value;
    }
  }
}

export function sharedPrefixLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}
