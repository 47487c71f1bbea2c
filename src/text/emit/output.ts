import type { Element } from "domhandler";
import { oneLine } from "../tree.ts";
import { BlockList, CODE_BLOCK } from "./blocks.ts";
import { type Code, fencedCode } from "./code.ts";
import { BOLD, CODE, codeSpan, escapeLineStarts, renderRuns, VERBATIM } from "./inline.ts";
import { Line } from "./line.ts";
import { anchorMark, Outline } from "./outline.ts";
import { Writer } from "./writer.ts";

/** The level of an entry under the deepest heading. */
const ENTRY_LEVEL = 7;
const MAX_ENTRY_TITLE = 80;

/** The Markdown being written: turns the line being read into a paragraph, a heading or a term. */
export class Output {
  writer = new Writer();
  line = new Line();
  readonly outline = new Outline();
  readonly blocks = new BlockList();
  style = 0;
  href: string | undefined;
  /** How many definitions the line stands in. */
  termDepth = 0;
  /** Put before the next paragraph: the mark of a definition or of a task. */
  lead = "";
  /** In a heading or a term, which must stay on one line. */
  inTitle = false;
  /** Code blocks met in a table's cells, which GFM cannot hold. Set only while a cell is read. */
  cellCode: string[] | undefined;
  #lineStart = 0;

  text(text: string): void {
    if (this.line.isEmpty) this.#lineStart = this.outline.position;
    this.outline.position += this.line.addText(text, this.style, this.href);
  }

  /** Adds Markdown that needs no escaping, such as an image. `words` is what it says. */
  verbatim(text: string, words: string): void {
    if (this.line.isEmpty) this.#lineStart = this.outline.position;
    this.line.add({ text, style: (this.style & ~CODE) | VERBATIM, href: this.href }, words);
    this.outline.position += words.length;
  }

  endParagraph(): void {
    if (this.inTitle) this.line.space();
    if (this.inTitle || this.line.isEmpty) return;
    const line = this.#takeLine();
    const markdown = renderRuns(line.runs);
    const { lead } = this;
    if (this.cellCode) {
      this.#write(markdown, 0);
      return;
    }
    const text = lead + escapeLineStarts(markdown).replaceAll("\n", "  \n");
    const anchor = this.outline.takeNamedAnchor();
    if (anchor) this.#writeEntry(text, entryTitle(line), anchor);
    else this.#write(text, 0, lead === ": ");
  }

  endHeading(level: number, element: Element): void {
    if (this.line.isEmpty) return;
    const line = this.#takeLine();
    const title = line.text.trim();
    const markdown = renderRuns(line.runs.map((run) => ({ ...run, style: run.style & ~BOLD })));
    if (this.cellCode || !title) {
      this.#write(markdown, 0);
      return;
    }
    const section = this.outline.open(title, level, this.#lineStart, element);
    const text = markdown.replace(/ (#+)$/, " \\$1").replace(/^#+$|\{(?=#[^\s{}]+\}$)/, "\\$&");
    section.start = this.#write(`${"#".repeat(level)} ${text}${anchorMark(section.anchor)}`, level);
  }

  /** Returns whether the term had any text. One with an id is an entry, such as a function in a reference. */
  endTerm(element: Element, isEntry: boolean): boolean {
    if (this.line.isEmpty) return false;
    const line = this.#takeLine();
    const isSignature = /\bsig/.test(element.attribs.class ?? "") || (isEntry && /^[\w .:]+\w\(.*\)/.test(line.text));
    const markdown = isSignature
      ? codeSpan(line.text)
      : renderRuns(
          line.runs.map((run) => ({
            ...run,
            style: (run.style & (CODE | VERBATIM)) | (line.linked > line.text.length / 2 ? 0 : BOLD),
          })),
        );
    if (isEntry && !this.cellCode) this.#writeEntry(escapeLineStarts(markdown), line.text, element);
    else this.#write(escapeLineStarts(markdown), 0);
    return true;
  }

  code({ text: code, language }: Code): void {
    if (!code) return;
    if (this.inTitle || (this.cellCode && !code.includes("\n"))) {
      this.outline.position += this.line.addText(code, CODE, undefined);
      return;
    }
    this.blocks.count(code);
    this.outline.position += code.length;
    if (this.cellCode) this.text(`(code ${this.cellCode.push(fencedCode(code, language))} below)`);
    else this.block(fencedCode(code, language), CODE_BLOCK);
  }

  /** Writes a block whose text has been counted. */
  block(markdown: string, kind = 0): void {
    this.outline.takeNamedAnchor();
    this.#write(markdown, kind);
  }

  /** What `content` writes, on one line. */
  cell(code: string[], content: () => void): string {
    const { writer } = this;
    this.writer = new Writer();
    this.cellCode = code;
    content();
    this.endParagraph();
    const markdown = this.writer.toString();
    this.writer = writer;
    this.cellCode = undefined;
    return markdown.includes("\n") ? markdown.replace(/(?: {2})?\n+ */g, "<br>") : markdown;
  }

  #writeEntry(markdown: string, title: string, element: Element): void {
    const entry = this.outline.open(title, ENTRY_LEVEL + this.termDepth, this.#lineStart, element);
    entry.start = this.#write(markdown + anchorMark(entry.anchor), 0);
    this.outline.confine(entry, element);
  }

  #takeLine(): Line {
    const { line } = this;
    this.line = new Line();
    this.blocks.count(line.text, line.linked);
    return line;
  }

  #write(markdown: string, kind: number, isTight = false): number {
    const start = this.writer.write(markdown, isTight);
    this.lead = "";
    if (!this.cellCode) this.blocks.written(start, kind);
    return start;
  }
}

/** The bold words that open a paragraph, or else its first words. */
function entryTitle({ runs, text }: Line): string {
  const boldLength = runs.findIndex(({ style }) => !(style & BOLD));
  const title =
    boldLength > 0 && !runs.some(({ style }) => style & VERBATIM)
      ? oneLine(
          runs
            .slice(0, boldLength)
            .map((run) => run.text)
            .join(""),
        )
      : text;
  if (title.length <= MAX_ENTRY_TITLE) return title;
  return `${[...title.slice(0, MAX_ENTRY_TITLE + 1)].slice(0, -1).join("").replace(/ \S*$/, "")}…`;
}
