import { ToolError } from "../../core/errors.ts";
import type { PageDocument, Section } from "../../core/page-document.ts";
import { jsonLength, pageText } from "../../core/paging.ts";
import { decodePath } from "../../core/paths.ts";
import { shorten, shortTitle } from "../../core/shorten.ts";
import type { CallContext } from "../../core/tool.ts";
import { gapsIn, joinNotes } from "./gaps.ts";

/** The share of a result that an outline may take. */
export const OUTLINE_SHARE = 0.3;
const MAX_ECHOED_NAME_CHARS = 80;
/** Room for the line that counts what was left out. */
const MORE_LINE_CHARS = 30;
const MAX_OUTLINE_TITLE_CHARS = 60;
/** An error message is cut at 1,000 characters. */
const ERROR_LIST_CHARS = 700;

export type ReadInput = { path: string; section?: string; cursor?: string; asVisitor?: boolean; wholePage?: boolean };

const fold = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");

/** The `section` argument, else the address's fragment, unless that means the top of the page or a route. */
export function sectionAskedFor({ section }: ReadInput, url: URL): string | undefined {
  const fragment = url.hash.replace(/:~:.*/, "");
  return section?.trim() || (/^(#(top|[/!].*)?)?$/i.test(fragment) ? undefined : fragment);
}

/** Finds a section by its anchor, another id inside it, its title or its line in an outline. */
export function findSection({ sections }: PageDocument, name: string): Section | undefined {
  const bare = name.replace(/^#/, "");
  const ids = [bare, decodePath(bare)];
  const folded = fold(decodePath(bare));
  return (
    sections.find(({ anchor }) => ids.includes(anchor)) ??
    sections.find(({ aliases }) => aliases?.some((alias) => ids.includes(alias))) ??
    sections.find((section) => outlineLine(section) === name) ??
    (folded ? sections.find(({ title, anchor }) => fold(title) === folded || fold(anchor) === folded) : undefined)
  );
}

/** The title is left out where the anchor already spells it. */
function outlineLine({ anchor, title }: Section): string {
  const isSpelt = fold(anchor) === fold(title) || title.startsWith(`${anchor}(`);
  return isSpelt ? `#${anchor}` : `#${anchor} ${shorten(title, MAX_OUTLINE_TITLE_CHARS)}`;
}

/** As many levels as fit, from the top. Where not even the first with a choice does, its start and a count. */
function outlineOf(sections: Section[], room: number): string[] {
  const levels = [...new Set(sections.map(({ level }) => level))].sort((a, b) => a - b);
  let outline: string[] = [];
  for (const deepest of levels) {
    const shown = sections.filter(({ level }) => level <= deepest);
    const forms = [shown.map(outlineLine), shown.map(({ anchor }) => `#${anchor}`)];
    const fitting = forms.find((lines) => jsonLength(lines) <= room);
    if (fitting) outline = fitting;
    else if (outline.length > 2) break;
    else {
      let used = MORE_LINE_CHARS;
      const start = shown.map(outlineLine).filter((line) => {
        used += jsonLength(line) + 1;
        return used <= room;
      });
      return [...start, `and ${shown.length - start.length} more`];
    }
  }
  return outline;
}

function unknownSection({ sections }: PageDocument, name: string): ToolError {
  const folded = fold(decodePath(name));
  const alike = sections.filter(({ anchor, title }) => folded && fold(`${anchor}${title}`).includes(folded));
  const list = outlineOf(alike.length > 0 ? alike : sections, ERROR_LIST_CHARS).join("; ");
  const problem = `This page has no section ${JSON.stringify(shorten(name, MAX_ECHOED_NAME_CHARS))}.`;
  const choice = list && ` ${alike.length > 0 ? "Similar sections" : "Its sections"}: ${list}`;
  return new ToolError("not_found", `${problem} Leave out the section and #fragment to read it whole.${choice}`);
}

interface Wanted {
  section?: string;
  cursor?: string;
  anonymous?: true;
  note?: string;
  /** When the text was read, if that was not just now. */
  asOf?: string;
  /** How to get what the main content leaves out. */
  hint?: string;
}

/** The result of `read_markdown_page`: one part of the page or of the section asked for. */
export function excerptOf(
  page: PageDocument,
  { section: name, cursor, anonymous, asOf, hint, ...given }: Wanted,
  { origin, maxChars }: CallContext,
) {
  const section = name === undefined ? undefined : findSection(page, name);
  if (name !== undefined && !section) throw unknownSection(page, name);
  const { start, end } = section ?? { start: 0, end: page.markdown.length };
  const text = page.markdown.slice(start, end).trimEnd();
  const note = joinNotes(given.note, ...(section || cursor ? [] : gapsIn(page, hint)));
  const frame = {
    url: origin + page.path + (section ? `#${encodeURI(section.anchor)}` : ""),
    title: shortTitle(page.title),
    ...(section && { section: shortTitle(section.title) }),
    ...(page.nextPage && !section && { nextPage: origin + page.nextPage }),
    ...(anonymous && { anonymous }),
    ...(asOf && { asOf }),
    ...(note && { note }),
  };
  const partWith = (extra: { outline?: string[] }) => {
    const room = maxChars - jsonLength({ ...frame, ...extra, markdown: "" });
    const { text: markdown, ...more } = pageText(text, cursor, room);
    return { ...frame, ...extra, markdown, ...more };
  };

  const part = partWith({});
  if (cursor || !part.nextCursor) return part;
  const inside = page.sections.filter((other) => other !== section && other.start >= start && other.start < end);
  return inside.length > 1 ? partWith({ outline: outlineOf(inside, maxChars * OUTLINE_SHARE) }) : part;
}
