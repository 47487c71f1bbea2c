import { tooLarge } from "../limits.ts";

/** Links and indentation can make Markdown longer than its HTML. */
const MAX_MARKDOWN_LENGTH = 32 * 1024 * 1024;
/** Lists and quotations nested deeper than this go on at the same indentation. */
const MAX_INDENT_LEVELS = 9;

interface Container {
  marker: string;
  indent: string;
  /** Whether its first line follows the line before with no blank line between. */
  isTight: boolean;
  isStarted: boolean;
}

export function checkMarkdownLength(length: number): void {
  if (length > MAX_MARKDOWN_LENGTH) throw tooLarge(`its text is over ${MAX_MARKDOWN_LENGTH / 1024 / 1024} MiB`);
}

/** Joins blocks of Markdown, indenting each for the lists and quotations it stands in. */
export class Writer {
  length = 0;
  #text = "";
  readonly #containers: Container[] = [];

  /** Runs `content` inside a list item or a quotation. */
  within(marker: string, isTight: boolean, content: () => void): void {
    const indent = marker === "> " ? marker : " ".repeat(marker.length);
    this.#nest({ marker, indent, isTight, isStarted: false }, content);
  }

  /** Runs `content` as more of the list item that has just ended. */
  under(indent: string, content: () => void): void {
    this.#nest({ marker: indent, indent, isTight: true, isStarted: true }, content);
  }

  #nest(container: Container, content: () => void): void {
    const fits = this.#containers.length < MAX_INDENT_LEVELS;
    if (fits) this.#containers.push(container);
    content();
    if (fits) this.#containers.pop();
  }

  get isInStartedItem(): boolean {
    const innermost = this.#containers.at(-1);
    return !!innermost?.isStarted && innermost.marker !== "> ";
  }

  /** Adds a block, and returns the offset at which its first line starts. */
  write(block: string, isTight = false): number {
    let shared = "";
    let first = "";
    let rest = "";
    let opening: Container | undefined;
    for (const container of this.#containers) {
      if (container.isStarted) shared += container.indent;
      else opening ??= container;
      first += container.isStarted ? container.indent : container.marker;
      rest += container.indent;
      container.isStarted = true;
    }
    const separator = this.length === 0 ? "" : (opening?.isTight ?? isTight) ? "\n" : `\n${shared.trimEnd()}\n`;
    const start = this.length + separator.length;
    const lines = rest && block.includes("\n") ? block.split("\n") : undefined;
    this.length = start + first.length + block.length + (lines ? rest.length * (lines.length - 1) : 0);
    checkMarkdownLength(this.length);
    this.#text += separator + first + (lines?.join(`\n${rest}`) ?? block);
    return start;
  }

  toString(): string {
    return this.#text;
  }
}
