import type { PageDocument } from "../../core/page-document.ts";
import { jsonLength, pageItems, pageText } from "../../core/paging.ts";
import { shorten, shortTitle } from "../../core/shorten.ts";
import type { CallContext } from "../../core/tool.ts";
import { codeFences } from "../../site/fences.ts";
import { markdownToPlainText } from "../../text/plain-text.ts";
import { OUTLINE_SHARE } from "./excerpt.ts";

/** A result is filled with pieces of at most this share of its room, so a longer code block spans results. */
const PIECE_SHARE = 0.25;
const MAX_LANGUAGE_CHARS = 30;

interface CodeBlock {
  /** The number by which the text refers to it. */
  index: number;
  language?: string;
  code: string;
}

type Piece = { text: string } | CodeBlock;

function slices(text: string, room: number): string[] {
  const parts = [pageText(text, undefined, room)];
  for (let cursor = parts[0]?.nextCursor; cursor; cursor = parts.at(-1)?.nextCursor) {
    parts.push(pageText(text, cursor, room));
  }
  return parts.map((part) => part.text);
}

function piecesOf(markdown: string, room: number): Piece[] {
  const prose = (start: number, end: number | undefined, mark: string) => {
    const paragraphs = [markdownToPlainText(markdown.slice(start, end)), mark].filter(Boolean).join("\n\n");
    return slices(start > 0 && paragraphs ? `\n\n${paragraphs}` : paragraphs, room).map((text) => ({ text }));
  };
  const fences = codeFences(markdown);
  return [
    ...fences.flatMap(({ start, language, code }, i) => [
      ...prose(fences[i - 1]?.end ?? 0, start, `[code block ${i + 1}]`),
      ...slices(code, room).map((code) => ({
        index: i + 1,
        ...(language && { language: shorten(language, MAX_LANGUAGE_CHARS) }),
        code,
      })),
    ]),
    ...prose(fences.at(-1)?.end ?? 0, undefined, ""),
  ];
}

/** The h2 and h3 headings; where they do not fit, as many h2 as do. */
function contentsOf({ sections }: PageDocument, room: number) {
  const all = sections
    .filter(({ level }) => level === 2 || level === 3)
    .map(({ level, title, anchor }) => ({ level, title: shortTitle(title), anchor }));
  if (jsonLength(all) <= room) return { toc: all };
  const top = all.filter(({ level }) => level === 2);
  const toc = pageItems(top.length > 1 ? top : all, undefined, room).items;
  return { toc, tocOmitted: all.length - toc.length };
}

/** The result of `get_current_article`. The contents come with the first part only. */
export function articleOf(page: PageDocument, cursor: string | undefined, { origin, maxChars }: CallContext) {
  const frame = {
    url: origin + page.path,
    title: shortTitle(page.title),
    ...(page.date && { date: page.date }),
    ...(cursor ? { toc: [] } : contentsOf(page, maxChars * OUTLINE_SHARE)),
  };
  const room = maxChars - jsonLength({ ...frame, text: "", codeBlocks: [] });
  const { items, ...more } = pageItems(piecesOf(page.markdown, Math.floor(maxChars * PIECE_SHARE)), cursor, room);
  let text = "";
  const codeBlocks: CodeBlock[] = [];
  for (const piece of items) {
    const last = codeBlocks.at(-1);
    if ("text" in piece) text += piece.text;
    else if (last?.index === piece.index) last.code += piece.code;
    else codeBlocks.push(piece);
  }
  return { ...frame, text, codeBlocks, ...more };
}
