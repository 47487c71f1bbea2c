import { densest, type Match } from "./matches.ts";

const SNIPPET_CHARS = 200;
const SENTENCE_END = /[.!?:] |[。！？।؟]/g;

/** A part of the text as it was written, around its best matches. */
export function snippetOf(text: string, found: Match[]): string {
  if (text.length <= SNIPPET_CHARS) return text;
  const room = SNIPPET_CHARS - 2;
  const { from, to } = densest(found, room * 0.7, "offset");
  // As far back as still leaves the last match whole, with a little after it.
  const earliest = Math.min(from, Math.max(0, Math.ceil(to + room * 0.25 - room)));
  let start = 0;
  if (earliest > 0) {
    const lead = text.slice(earliest, from);
    const sentence = [...lead.matchAll(SENTENCE_END)].at(-1);
    const halfway = earliest + Math.floor(lead.length / 2);
    const space = text.indexOf(" ", halfway - 1);
    if (sentence) start = earliest + sentence.index + sentence[0].length;
    else start = space >= 0 && space < from ? space + 1 : halfway;
  }
  let end = start + room;
  const lastSpace = text.lastIndexOf(" ", end);
  if (end < text.length && lastSpace > Math.max(to, end - 20)) end = lastSpace;
  const part = text.slice(start, end).replace(/^[\udc00-\udfff]?\p{M}*|[\ud800-\udbff]$/gu, "");
  return `${start > 0 ? "…" : ""}${part}${end < text.length ? "…" : ""}`;
}
