export const BOLD = 1;
export const ITALIC = 2;
export const STRUCK = 4;
export const CODE = 8;
/** The text is Markdown already: an image or a formula. */
export const VERBATIM = 16;
const EMPHASIS = BOLD | ITALIC | STRUCK;

/** A stretch of one line with one style. `\n` stands for a line break. */
export interface Run {
  text: string;
  style: number;
  href: string | undefined;
}

interface Piece {
  markdown: string;
  emphasis: number;
  isText: boolean;
}

const MAY_NEED_ESCAPE = /[\\*`[\]<&_~]/;
/** Only what would be read as markup: each backslash costs the reader a token. */
const MARKUP =
  /[*`]|\\(?![\p{L}\p{N}])|\](?=[(:]|$)|<(?![\s=])(?!\d+(?:\s|$))|&(?=#?(?:\w+;|$))|_+|~(?=~|$)|(?<=~|^)~/gu;
/** A mark of emphasis may come to stand beside any character of its text. */
const MARKUP_BESIDE_MARKS = RegExp(`[\\\\~]|${MARKUP.source}`, "gu");
const WORD_CHARACTER = /[\p{L}\p{N}]/u;
const MAY_START_BLOCK = /[-#+:>=|\d]/;
const BLOCK_MARKER = /^(?:(?:#{1,6}|[-+:])(?= |$)|>|[-=][-= ]*$|\||:?-+:? ?\|)/gm;
const LIST_NUMBER = /^(\d{1,9})([.)])(?= |$)/gm;

export function escapeText(text: string, inLink = false, isEmphasised = false): string {
  if (!MAY_NEED_ESCAPE.test(text)) return text;
  const escaped = text.replace(isEmphasised ? MARKUP_BESIDE_MARKS : MARKUP, (mark, at: number) => {
    if (mark === "]" && inLink) return mark;
    if (mark[0] !== "_") return `\\${mark}`;
    const isInWord = WORD_CHARACTER.test(text[at - 1] ?? "") && WORD_CHARACTER.test(text[at + mark.length] ?? "");
    return isInWord ? mark : "\\_".repeat(mark.length);
  });
  return inLink ? escaped.replace(/[[\]]/g, "\\$&") : escaped;
}

/** Keeps a line of text from being read as a heading, a list, a quotation or a table. */
export const escapeLineStarts = (markdown: string): string =>
  MAY_START_BLOCK.test(markdown.charAt(0)) || markdown.includes("\n")
    ? markdown.replace(BLOCK_MARKER, "\\$&").replace(LIST_NUMBER, "$1\\$2")
    : markdown;

/** Enough backticks to enclose `code`. */
export function backticksFor(code: string, atLeast: number): string {
  let length = atLeast;
  for (const [ticks] of code.matchAll(/`+/g)) length = Math.max(length, ticks.length + 1);
  return "`".repeat(length);
}

export function codeSpan(code: string): string {
  if (!code.includes("`")) return `\`${code}\``;
  const ticks = backticksFor(code, 1);
  return `${ticks} ${code} ${ticks}`;
}

export function renderRuns(runs: Run[], inLink = false): string {
  const [first] = runs;
  if (runs.length === 1 && first?.style === 0 && (inLink || first.href === undefined))
    return escapeText(first.text, inLink);
  const pieces: Piece[] = [];
  for (const group of groups(runs, inLink ? sameKind : sameLinkOrKind)) {
    const { style, href } = group[0];
    const emphasis = group.reduce((shared, run) => shared & run.style, EMPHASIS);
    if (href !== undefined && !inLink) {
      const last = pieces.at(-1);
      if (last?.isText && last.markdown.endsWith("!")) last.markdown = `${last.markdown.slice(0, -1)}\\!`;
      pieces.push({ markdown: renderLink(group, href, emphasis), emphasis, isText: false });
      continue;
    }
    const text = group.map((run) => run.text).join("");
    const markdown = style & VERBATIM ? text : style & CODE ? codeSpan(text) : escapeText(text, inLink, emphasis > 0);
    pieces.push({ markdown, emphasis, isText: !(style & (CODE | VERBATIM)) });
  }
  return joinPieces(pieces);
}

const sameKind = (a: Run, b: Run) => a.style === b.style || !!(a.style & b.style & CODE);
const sameLinkOrKind = (a: Run, b: Run) => a.href === b.href && (a.href !== undefined || sameKind(a, b));

function groups<T>(items: T[], together: (a: T, b: T) => boolean): [T, ...T[]][] {
  const found: [T, ...T[]][] = [];
  for (const item of items) {
    const last = found.at(-1);
    if (last && together(last[0], item)) last.push(item);
    else found.push([item]);
  }
  return found;
}

function renderLink(runs: [Run, ...Run[]], href: string, emphasis: number): string {
  if (runs.length === 1 && runs[0].text === href && /^https?:/.test(href)) return `<${href}>`;
  return `[${renderRuns(emphasis ? runs.map((run) => ({ ...run, style: run.style & ~emphasis })) : runs, true)}](${href})`;
}

const OPENS_FREELY = /^$|[\s\p{P}\p{S}]/u;
const isBoundary = (character: string | undefined) =>
  OPENS_FREELY.test(character ?? "") && character !== "*" && character !== "~";

function joinPieces(pieces: Piece[]): string {
  if (!pieces.some(({ emphasis }) => emphasis)) return pieces.reduce((text, { markdown }) => text + markdown, "");
  const spans = groups(pieces, (a, b) => a.emphasis === b.emphasis);
  const texts = spans.map((span) => span.map((piece) => piece.markdown).join(""));
  for (const [index, span] of spans.entries()) {
    if (span[0].emphasis)
      texts[index] = emphasise(span, texts[index] ?? "", texts[index - 1]?.at(-1), texts[index + 1]?.[0]);
  }
  return texts.join("");
}

/**
 * CommonMark ignores a mark that has punctuation inside and a letter outside, as in `**注意：**请`.
 * The punctuation then moves out of the emphasis; where it cannot, the emphasis is given up for the text's sake.
 */
function emphasise(
  span: [Piece, ...Piece[]],
  text: string,
  before: string | undefined,
  after: string | undefined,
): string {
  const { emphasis } = span[0];
  if (before === "*" || before === "~") return text;
  const isOutside = (character: string | undefined, free: boolean) =>
    character !== undefined && (free ? /\s/ : /[^\p{L}\p{N}\p{M}]/u).test(character);
  let start = 0;
  let end = text.length;
  while (start < end && isOutside(text[start], isBoundary(before))) start++;
  while (end > start && isOutside(text[end - 1], isBoundary(after))) end--;
  const cutsMarkup =
    (start > 0 && !isWithin(span[0], start)) || (end < text.length && !isWithin(span.at(-1), text.length - end));
  if (start === end || cutsMarkup) return text;
  const stars = "*".repeat((emphasis & BOLD ? 2 : 0) + (emphasis & ITALIC ? 1 : 0));
  // Tildes next to stars would need a boundary of their own, and being struck out matters more than being bold.
  const mark = emphasis & STRUCK ? "~~" : stars;
  return `${text.slice(0, start)}${mark}${text.slice(start, end)}${mark}${text.slice(end)}`;
}

const isWithin = (piece: Piece | undefined, length: number) => !!piece?.isText && length < piece.markdown.length;
