/**
 * Finds where a page's head ends, written or implied, following the HTML tokenizer's rules.
 * The tag goes there: after the charset, import maps and any meta policy, and outside any app's tree.
 * The text holds one character per byte, so offsets are byte offsets in any ASCII-compatible charset.
 */

/** The longest single tag. A data URI in a `<link>` can be large. */
const MAX_TAG_BYTES = 2 ** 20;

const SPACE = /[\t\n\f\r ]*/y;
const TAG_NAME = /<\/?[a-z][^\t\n\f\r />]*/iy;
/** A quote opens a value only after `=`. No character can be read in two ways, so a failure takes linear time. */
const TAG_REST = /[^=>]*(?:=[\t\n\f\r ]*(?:"[^"]*"|'[^']*'|(?![\t\n\f\r "'])[^\t\n\f\r >]*(?=[\t\n\f\r >]))[^=>]*)*>/y;
const COMMENT_END = /--!?>/g;
const DECLARATION_END = />/g;
const SCRIPT_MARK = /<!(?=--)|-->|<\/?script[\t\n\f\r />]/gi;
const RAW_TEXT_END = new Map(
  ["title", "style", "noscript", "noframes"].map((name) => [name, new RegExp(`</${name}[\\t\\n\\f\\r />]`, "gi")]),
);
/** More than the longest of the marks above, which a chunk may end inside. */
const LOOKAHEAD = 12;
const HEAD_TAGS = new Set([
  "html",
  "head",
  "meta",
  "link",
  "base",
  "basefont",
  "bgsound",
  "script",
  ...RAW_TEXT_END.keys(),
]);

export interface HeadListener {
  /** Gets the whole start tag of each head element. Returning true ends the head just before it. */
  onTag(name: string, source: string): boolean;
}

export class HeadScanner {
  /** Everything before this offset is head; once `state` is "found", the head ends here. */
  offset = 0;
  state: "scanning" | "found" | "unfinished" = "scanning";
  /** A doctype or an html, head or body tag has been seen. */
  isDocument = false;

  readonly #listener: HeadListener;
  #text = "";
  #position = 0;
  /** The end of the comment, script or raw text that we are inside. */
  #closer: RegExp | undefined;
  /** 1 after `<!--` in a script, 2 after a further `<script`, which the next `</script` only undoes. */
  #scriptEscape = 0;

  constructor(listener: HeadListener) {
    this.#listener = listener;
  }

  /** Adds text. `last` says that no more will come. */
  push(text: string, last: boolean): void {
    this.#text += text;
    while (this.state === "scanning" && (this.#closer ? this.#skipInside(this.#closer) : this.#readToken(last)));
    this.offset += this.#position;
    this.#text = this.#text.slice(this.#position);
    this.#position = 0;
    if (this.state === "scanning" && (last || this.#text.length > MAX_TAG_BYTES)) this.state = "unfinished";
  }

  /** Where a match at `from` ends, or 0. It costs less than the match itself. */
  #endOf(expression: RegExp, from: number): number {
    expression.lastIndex = from;
    return expression.test(this.#text) ? expression.lastIndex : 0;
  }

  #skipInside(closer: RegExp): boolean {
    closer.lastIndex = this.#position;
    const mark = closer.exec(this.#text);
    if (!mark) {
      this.#position = Math.max(this.#position, this.#text.length - LOOKAHEAD);
      return false;
    }
    const closes = closer !== SCRIPT_MARK || this.#closesScript(mark[0]);
    // An end tag is left for #readToken, as it may hold more than its name.
    this.#position = closes && mark[0].startsWith("</") ? mark.index : closer.lastIndex;
    if (closes) this.#closer = undefined;
    return true;
  }

  #closesScript(mark: string): boolean {
    const before = this.#scriptEscape;
    if (mark === "-->") this.#scriptEscape = 0;
    else if (mark === "<!") this.#scriptEscape ||= 1;
    else if (mark.startsWith("</")) this.#scriptEscape = before === 2 ? 1 : 0;
    else if (before === 1) this.#scriptEscape = 2;
    return mark.startsWith("</") && before !== 2;
  }

  /** Returns whether it advanced. */
  #readToken(last: boolean): boolean {
    const start = this.#endOf(SPACE, this.#position);
    this.#position = start;
    const nameEnd = this.#endOf(TAG_NAME, start);
    if (nameEnd) return this.#readTag(start, nameEnd);
    const ahead = this.#text.slice(start, start + 9);
    if (!last && (ahead === "" || (ahead.startsWith("<") && ahead.length < 9))) return false;

    if (ahead.startsWith("<!--")) {
      const empty = /^<!---?>/.exec(ahead);
      this.#position += empty?.[0].length ?? 4;
      if (!empty) this.#closer = COMMENT_END;
    } else if (/^<[!?/]/.test(ahead)) {
      this.isDocument ||= ahead.toLowerCase() === "<!doctype";
      this.#closer = DECLARATION_END;
    } else {
      this.state = "found";
    }
    return true;
  }

  #readTag(start: number, nameEnd: number): boolean {
    const isEndTag = this.#text[start + 1] === "/";
    const name = this.#text.slice(start + (isEndTag ? 2 : 1), nameEnd).toLowerCase();
    if (nameEnd === this.#text.length && nameEnd - start < LOOKAHEAD) return false;
    this.isDocument ||= !isEndTag && (name === "html" || name === "head" || name === "body");
    if (isEndTag ? /^(head|body|html|br)$/.test(name) : !HEAD_TAGS.has(name)) {
      this.state = "found";
      return true;
    }

    const end = this.#endOf(TAG_REST, nameEnd);
    if (!end) return false;
    if (!isEndTag && this.#listener.onTag(name, this.#text.slice(start, end))) {
      this.state = "found";
      return true;
    }
    this.#position = end;
    if (!isEndTag) this.#closer = name === "script" ? SCRIPT_MARK : RAW_TEXT_END.get(name);
    return true;
  }
}
