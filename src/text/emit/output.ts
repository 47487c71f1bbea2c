import type { Element } from "domhandler";
import { BlockList, CODE_BLOCK } from "./blocks.ts";
import { fencedCode } from "./code.ts";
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
    const section = this.outline.takeNamedAnchor()
      ? this.outline.open(entryTitle(line), ENTRY_LEVEL + this.termDepth, this.#lineStart)
      : undefined;
    const start = this.#write(text + anchorMark(section?.anchor ?? ""), 0, lead === ": ");
    if (section) section.start = start;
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
    const section =
      isEntry && !this.cellCode
        ? this.outline.open(line.text, ENTRY_LEVEL + this.termDepth, this.#lineStart, element)
        : undefined;
    const start = this.#write(escapeLineStarts(markdown) + anchorMark(section?.anchor ?? ""), 0);
    if (section) section.start = start;
    return true;
  }

  code(code: string, language: string): void {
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
    return markdown.replace(/\n+ */g, "<br>");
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
  const [first] = runs;
  const title = first && first.style === BOLD ? first.text.replaceAll("\n", " ") : text;
  if (title.length <= MAX_ENTRY_TITLE) return title;
  return `${[...title.slice(0, MAX_ENTRY_TITLE + 1)].slice(0, -1).join("").replace(/ \S*$/, "")}…`;
}
