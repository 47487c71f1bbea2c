import type { PageDocument, Section } from "../../core/page-document.ts";
import { markdownToPlainText } from "../plain-text.ts";

/** A section longer than this is ranked in parts, split between paragraphs where it has them. */
const PASSAGE_CHARS = 1500;
/** How much of its subsections stands in for a section that has no text of its own. */
const PREVIEW_CHARS = 400;
const MAX_HEADING_CHARS = 300;
const LINK = /(?<!!)\[((?:[^[\]\\\n]|\\.){1,500})\]\(<?([^\s)>]*)/g;

/** The unit of ranking: a section's own text, or a part of it. */
export interface Passage {
  /** Absent where the passage belongs to the page as a whole. */
  section?: Section;
  heading: string;
  /** The page's title and the headings above this one. */
  trail: string[];
  text: string;
  opensSection: boolean;
  /** It only points at other text: contents, an index, or a post repeated in an archive. */
  isListing: boolean;
}

export function passagesOf(page: PageDocument, pageAt: (path: string) => PageDocument | undefined): Passage[] {
  const { markdown, sections } = page;
  const isMostlyLinks = linkShare(markdown) > 0.5;
  const passages: Passage[] = [];
  const open: Section[] = [];
  let teased: { page: PageDocument; until: number } | undefined;

  for (let i = -1; i < sections.length; i++) {
    const section = sections[i];
    const start = section?.start ?? 0;
    const own = markdown.slice(start, sections[i + 1]?.start);
    if (!section && !own.trim() && sections.length > 0) continue;
    const [headingLine, body] = section ? splitHeading(own, section) : ["", own];

    const target = [...headingLine.matchAll(LINK)].map(([, , path = ""]) => pageAt(path)).find(Boolean);
    if (section && target && target !== page && target.title.includes(section.title)) {
      teased = { page: target, until: section.end };
    }
    while ((open.at(-1)?.end ?? Infinity) <= start) open.pop();
    const isWholePage = !section || (start === 0 && section.end >= markdown.trimEnd().length);
    const heading = (section?.title ?? page.title).slice(0, MAX_HEADING_CHARS);
    const trail = [page.title, ...open.map(({ title }) => title)].map((title) => title.slice(0, MAX_HEADING_CHARS));
    if (section) open.push(section);

    const bodyStart = start + headingLine.length;
    const parts = body.trim() ? split(body.trim()) : [preview(markdown.slice(bodyStart, section?.end))];
    for (const [n, part] of parts.entries()) {
      const repeatsPost = teased && (start < teased.until || teased.page.markdown.includes(part.slice(0, 100)));
      passages.push({
        ...(!isWholePage && { section }),
        heading,
        trail,
        text: markdownToPlainText(part).replace(/\s+/g, " ").trim(),
        opensSection: n === 0,
        isListing: !!repeatsPost || linkShare(part) > (isMostlyLinks ? 0.25 : 0.6),
      });
    }
  }
  return passages;
}

/** A section that starts at a named anchor has no heading line: its first line is text. */
function splitHeading(own: string, section: Section): [string, string] {
  const [line = ""] = /^\s*.*/.exec(own) ?? [];
  const isHeading = /^\s*#{1,6} /.test(line) || markdownToPlainText(line).trim() === section.title;
  return isHeading ? [line, own.slice(line.length)] : ["", own];
}

function preview(markdown: string): string {
  return split(markdown.slice(0, 2 * PREVIEW_CHARS).trim(), PREVIEW_CHARS)[0] ?? "";
}

/** The share of the visible text that is link text. */
function linkShare(markdown: string): number {
  let linked = 0;
  let hidden = 0;
  for (const [link, label = ""] of markdown.matchAll(LINK)) {
    linked += label.length;
    hidden += link.length + 1 - label.length;
  }
  return linked && linked / (markdown.replace(/^[\s>*+-]+/gm, "").length - hidden);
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
