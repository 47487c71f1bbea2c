import type { PageDocument, Section } from "../../core/page-document.ts";
import { markdownToPlainText } from "../plain-text.ts";
import { linkTargets, linkTextLength } from "./links.ts";

/** A section longer than this is ranked in parts, split between paragraphs where it has them. */
const PASSAGE_CHARS = 1500;
/** How much of its subsections stands in for a section that has no text of its own. */
const PREVIEW_CHARS = 400;
const MAX_HEADING_CHARS = 300;
/** A date, a category or a picture above a page's title. */
const KICKER_CHARS = 300;
/** The share of link text that makes a passage a listing, and the share that makes a whole page one. */
const LISTING_LINKS = 0.6;
const LISTING_PAGE_LINKS = 0.5;

/** The unit of ranking: a section's own text, or a part of it. */
export interface Passage {
  /** Absent where the passage belongs to the page as a whole. */
  section?: Section;
  heading: string;
  /** The page's title and the headings down to this one. */
  trail: string[];
  text: string;
  /** The section has no text of its own, so `text` is from its subsections: to be shown, not indexed twice. */
  isPreview: boolean;
  opensSection: boolean;
  /** It only points at other text: contents, an index, or a post repeated in an archive. */
  isListing: boolean;
  isTable: boolean;
}

export function passagesOf(page: PageDocument, pageAt: (path: string) => PageDocument | undefined): Passage[] {
  const { markdown } = page;
  const titles = (above: Section[]) => [page, ...above].map(({ title }) => title.slice(0, MAX_HEADING_CHARS));
  const passages: (Passage & { linked: number })[] = [];
  let teaser: { of: PageDocument; end: number } | undefined;
  const kicker = kickerOf(page);

  for (const { start, end, open } of stretchesOf(page)) {
    if (start < kicker.length) continue;
    const section = open.at(-1);
    const own = markdown.slice(start, end);
    const opensSection = start === (section?.start ?? 0);
    const headingLine = section && opensSection ? headingLineOf(own) : "";
    const body = own.slice(headingLine.length).trim();
    if (!body && !headingLine && markdown.trim()) continue;

    const target = linkTargets(headingLine).map(pageAt).find(Boolean);
    if (section && target && target !== page && namesPage(section, target)) teaser = { of: target, end: section.end };
    const isWholePage = !section || (section.start === kicker.length && section.end >= markdown.length);
    const trail = titles(open);
    const text = kicker && start === kicker.length ? `${body}\n\n${kicker.trim()}` : body;
    const parts = body ? split(text) : [preview(markdown.slice(end, section?.end))];
    for (const [n, part] of parts.entries()) {
      passages.push({
        section: isWholePage ? undefined : section,
        heading: trail.at(-1) ?? "",
        trail,
        text: markdownToPlainText(part).replace(/\s{2,}|[^\S ]/g, " "),
        isPreview: !body,
        opensSection: opensSection && n === 0,
        isListing: !!teaser && (start < teaser.end || teaser.of.markdown.includes(part.slice(0, 100))),
        isTable: isMostlyTable(part),
        linked: linkTextLength(part),
      });
    }
  }

  const excess = passages.reduce((sum, { linked, text }) => sum + linked - LISTING_PAGE_LINKS * text.length, 0);
  return passages.map(({ linked, ...passage }, i) => ({
    ...passage,
    isListing:
      passage.isListing ||
      excess > 0 ||
      linked > LISTING_LINKS * passage.text.length ||
      (passage.isPreview && !!passages[i + 1]?.isListing),
  }));
}

/** What stands above the title is ranked with the opening below it. Alone, it would be a second hit that says nothing. */
function kickerOf(page: PageDocument): string {
  const { markdown } = page;
  const [top, next] = page.sections;
  if (!top || top.start > KICKER_CHARS || top.end < markdown.length || !namesPage(top, page)) return "";
  const opening = markdown.slice(top.start, next?.start);
  return opening.slice(headingLineOf(opening).length).trim() ? markdown.slice(0, top.start) : "";
}

function isMostlyTable(markdown: string): boolean {
  return markdown.includes("|\n|") && 2 * markdown.replace(/^\|.*/gm, "").length < markdown.length;
}

function namesPage(section: Section, page: PageDocument): boolean {
  return page.title.includes(section.title) || section.title.includes(page.title);
}

/** Cuts a page wherever a section starts or ends. `open` holds the sections around a stretch, outermost first. */
function* stretchesOf({ markdown, sections }: PageDocument) {
  const open: Section[] = [];
  let start = 0;
  let next = 0;
  do {
    while ((open.at(-1)?.end ?? Infinity) <= start) open.pop();
    for (let section = sections[next]; section && section.start <= start; section = sections[++next]) {
      if (section.end > start) open.push(section);
    }
    const end = Math.min(markdown.length, sections[next]?.start ?? Infinity, open.at(-1)?.end ?? Infinity);
    yield { start, end, open: [...open] };
    start = end;
  } while (start < markdown.length);
}

/** A section that starts at a named anchor has no heading line: its first line is text. A card's may be in a list. */
function headingLineOf(own: string): string {
  const [line = ""] = /^\s*.*/.exec(own) ?? [];
  return /^\s*(?:(?:[-:>]|\d+\.) +)*#{1,6} |\{#\S+\}$/.test(line) ? line : "";
}

function preview(markdown: string): string {
  return split(markdown.slice(0, 2 * PREVIEW_CHARS).trim(), PREVIEW_CHARS)[0] ?? "";
}

function split(markdown: string, size = PASSAGE_CHARS): string[] {
  const parts: string[] = [];
  let start = 0;
  while (markdown.length - start > 1.3 * size) {
    const stretch = markdown.slice(start, start + 1.3 * size);
    const end = breakIn(stretch, size);
    parts.push(stretch.slice(0, end));
    start += end;
  }
  return [...parts, markdown.slice(start)];
}

function breakIn(stretch: string, size: number): number {
  for (const separator of ["\n\n", "\n", ". ", "。", " "]) {
    const before = stretch.lastIndexOf(separator, size);
    const at = before > size / 4 ? before : stretch.indexOf(separator, size);
    if (at > 0) return at + separator.length;
  }
  return /[\udc00-\udfff]/.test(stretch.charAt(size)) ? size - 1 : size;
}
