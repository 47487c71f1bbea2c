import { TextDecoder } from "@exodus/bytes/encoding.js";
// The sniffer require()s this ES module, which Node 20 fails to do while another import() is still loading it.
import "@exodus/bytes/encoding-lite.js";
import type { Document } from "domhandler";
import sniffEncoding from "html-encoding-sniffer";
import { Parser } from "htmlparser2";
import { keepShape } from "./keep-shape.ts";
import { checkTreeSize, tooLarge } from "./limits.ts";
import { isElement } from "./tree.ts";
import { TreeBuilder } from "./tree-builder.ts";

export const MAX_HTML_BYTES = 16 * 1024 * 1024;

/** Parses a page as it was sent or saved. The charset comes from the BOM, `contentType` or `<meta>`, else UTF-8. */
export function parseHtml(bytes: Uint8Array, contentType?: string): Document {
  checkLength(bytes.length);
  const encoding = sniffEncoding(bytes, {
    transportLayerEncodingLabel: contentType?.match(/;\s*charset\s*=\s*["']?([^\s"';]+)/i)?.[1],
    defaultEncoding: "UTF-8",
  });
  // Node's own TextDecoder departs from the Encoding Standard for several legacy charsets.
  return parseHtmlText(new TextDecoder(encoding).decode(bytes));
}

export function parseHtmlText(html: string): Document {
  checkLength(html.length);
  const unmarked = html.replace(/^\ufeff/, "");
  const source = unmarked.includes("\r") ? unmarked.replace(/\r\n?/g, "\n") : unmarked;
  const tree = new TreeBuilder();
  new ForgivingParser(source, tree).end(source);
  return tree.root;
}

function checkLength(length: number): void {
  if (length > MAX_HTML_BYTES) throw tooLarge(`its HTML is over ${MAX_HTML_BYTES / 1024 / 1024} MiB`);
}

/** How many unclosed elements an implied end tag may close. */
const MAX_LEFT_OPEN = 16;
const CELLS = { closes: /^t[dh]$/, within: /^(tr|table)$/ };
const TERMS = { closes: /^d[dt]$/, within: /^(dl|table)$/ };
/** For an opening tag, the open element that it ends, and the elements that the search for one stops at. */
const IMPLIED_ENDS = new Map([
  ["p", { closes: /^p$/, within: /^(?!(a|b|big|em|font|i|small|span|strong|tt|u)$)/ }],
  ["li", { closes: /^li$/, within: /^(ul|ol|menu|dir|table)$/ }],
  ["tr", { closes: /^tr$/, within: /^(table|thead|tbody|tfoot)$/ }],
  ["td", CELLS],
  ["th", CELLS],
  ["dd", TERMS],
  ["dt", TERMS],
]);

/**
 * htmlparser2 implies an end tag only for the innermost open element, so `<li><b>one<li>two` would nest
 * each item in the last. This looks further out, as browsers do, and enforces the limits while parsing.
 */
class ForgivingParser extends Parser {
  readonly #source: string;
  readonly #tree: TreeBuilder;
  /** Where each name was last spelt out: the parser takes tag names as offsets. */
  readonly #nameOffsets = new Map<string, number>();
  #tags = 0;

  constructor(source: string, tree: TreeBuilder) {
    super(tree);
    this.#source = source;
    this.#tree = tree;
  }

  override onopentagname(start: number, end: number): void {
    if (end - start <= 2) this.#closeImplied(this.#source.slice(start, end).toLowerCase(), start);
    checkTreeSize(this.#tree.open.length, ++this.#tags);
    super.onopentagname(start, end);
  }

  override onclosetag(start: number, end: number): void {
    checkTreeSize(0, ++this.#tags);
    super.onclosetag(start, end);
  }

  #closeImplied(name: string, start: number): void {
    const rule = IMPLIED_ENDS.get(name);
    if (!rule) return;
    this.#nameOffsets.set(name, start);
    let open = this.#tree.open.at(-1);
    for (let left = MAX_LEFT_OPEN; left > 0 && open && isElement(open); left--, open = open.parent ?? undefined) {
      const offset = rule.closes.test(open.name) ? this.#nameOffsets.get(open.name) : undefined;
      if (offset !== undefined) super.onclosetag(offset, offset + open.name.length);
      if (offset !== undefined || rule.within.test(open.name)) return;
    }
  }
}

keepShape(new ForgivingParser("", new TreeBuilder()));
