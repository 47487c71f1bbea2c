import { CODE, type Run, VERBATIM } from "./inline.ts";

// biome-ignore lint/suspicious/noControlCharactersInRegex: control characters are never text
const INVISIBLE = /[\x00-\x08\x0e-\x1f\x7f\u00ad\u200b\ufeff\u{e0000}-\u{e001f}]/gu;
const NOT_PLAIN = /[^\n\t -~\u00ae-\u1fff\u2010-\u2027]/;
/** Any white space but a lone space, which is most of it and needs no change. The ideographic space is text. */
const SPACES = /[^\S\u3000 ][^\S\u3000]*| [^\S\u3000]+/g;
const IDEOGRAPH = "[\\u3001-\\u30ff\\u3400-\\u9fff\\uff00-\\uff60]";
/** Chinese and Japanese have no word spaces, so a line wrapped in the source joins with none. */
const WRAPPED_IDEOGRAPHS = RegExp(`(?<=${IDEOGRAPH})\\n[ \\t]*(?=${IDEOGRAPH})`, "g");

/** The inline content of the block being read, with white space collapsed as a browser collapses it. */
export class Line {
  runs: Run[] = [];
  /** The words alone, for titles and for telling which blocks a site repeats. */
  text = "";
  linked = 0;
  #gap: "" | " " | "\n" = "";
  /** Whether the gap is a space inside code, rather than between two pieces of code. */
  #isGapInCode = false;

  get isEmpty(): boolean {
    return this.runs.length === 0;
  }

  get endsInBreak(): boolean {
    return this.#gap === "\n";
  }

  space(style = 0): void {
    this.#isGapInCode = !!(style & CODE) && (!this.#gap || this.#isGapInCode);
    this.#gap ||= " ";
  }

  break(): void {
    this.#gap = "\n";
  }

  /** Adds text from the page, and returns how many characters that showed. */
  addText(source: string, style: number, href: string | undefined): number {
    if (source === " " || source === "\n") {
      this.space(style);
      return 0;
    }
    const visible = NOT_PLAIN.test(source) ? source.replace(INVISIBLE, "").replace(WRAPPED_IDEOGRAPHS, "") : source;
    const spaced = visible.replace(SPACES, " ");
    const text = spaced.trim();
    if (spaced && spaced[0] !== text[0]) this.space(style);
    if (!text) return 0;
    this.add({ text, style, href }, text);
    if (spaced[spaced.length - 1] !== text[text.length - 1]) this.space(style);
    return text.length;
  }

  add(run: Run, words: string): void {
    const last = this.runs.at(-1);
    if (last && this.#gap) {
      // The gap takes only what both sides share, so that no mark or link starts or ends with a space.
      const href = last.href === run.href && this.#gap === " " ? run.href : undefined;
      const isSameCode = last.href === run.href && this.#gap === " " && this.#isGapInCode;
      const style = last.style & run.style & ~(isSameCode ? VERBATIM : VERBATIM | CODE);
      this.#push({ text: this.#gap, style, href });
      this.text += " ";
    }
    this.#gap = "";
    this.#push(run);
    this.text += words;
    if (run.href !== undefined) this.linked += words.length;
  }

  #push(run: Run): void {
    const last = this.runs.at(-1);
    if (last && last.style === run.style && last.href === run.href) last.text += run.text;
    else this.runs.push(run);
  }
}
