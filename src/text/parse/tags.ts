// The groups of elements that the HTML Standard's tree construction names (13.2.6), as far as they move or hide text.
import { wordSet } from "../tree.ts";

const HEADINGS = "h1 h2 h3 h4 h5 h6";
const INTEGRATION = "mi mo mn ms mtext annotation-xml foreignobject desc";
const SCOPE = `applet caption table td th marquee object template ${INTEGRATION}`;
const CLOSES_P = `address article aside blockquote center details dialog dir div dl fieldset figcaption figure footer
  form header hgroup hr main menu nav ol p pre search section summary table ul li dd dt ${HEADINGS}`;
const SPECIAL = `${CLOSES_P} ${SCOPE} body button head html noscript select tbody tfoot thead tr`;
const FORMATTING = "a b big code em font i nobr s small strike strong tt u";

/** Names of open elements to close, and of those at which the search for one gives up. */
export interface Closing {
  closes: ReadonlySet<string>;
  within: ReadonlySet<string>;
}

export interface Tag {
  name: string;
  isVoid: boolean;
  /** Its text holds neither tags nor entities. */
  isRaw: boolean;
  /** It holds blocks, which the end of an inline element around it does not close. */
  isSpecial: boolean;
  /** Its end tag waits for the blocks that are still open inside it. */
  endsLate: boolean;
  /** It cannot stand in SVG or MathML, and so ends them. */
  isHtmlOnly: boolean;
  /** Inside SVG or MathML, it holds HTML again. */
  holdsHtml: boolean;
  /** What its start tag closes. */
  implies: Closing[];
  /** What its end tag closes. */
  ends: Closing;
}

const closing = (closes: string, within: string): Closing => ({ closes: wordSet(closes), within: wordSet(within) });
const forEach = <Value>(names: string, value: Value) => names.split(/\s+/).map((name) => [name, value] as const);

const VOID = wordSet("area base basefont br col embed frame hr img input keygen link meta param source track wbr");
const RAW = wordSet("script style xmp iframe noembed noframes plaintext");
const HTML_ONLY = wordSet(`b big blockquote body br center code dd div dl dt em embed ${HEADINGS} head hr i img li
  listing menu meta nobr ol p pre ruby s small span strong strike sub sup table tt u ul var`);
const SPECIAL_TAGS = wordSet(SPECIAL);
const ENDS_LATE = wordSet(`${FORMATTING} form`);
const HOLDS_HTML = wordSet(`${INTEGRATION} title`);
const BLOCKS = wordSet(CLOSES_P);

const TABLE_SCOPE = "table template";
/** An item also ends one that has a `<div>` or a `<p>` left open in it. */
const ITEM_SCOPE = `${SCOPE} ul ol menu dir dl`;
const PARAGRAPH = closing("p", `${SCOPE} button`);
/** A browser would carry a link on into the block. With the paragraph left open, the block stays in the link. */
const UNLINKED_PARAGRAPH = closing("p", `${SPECIAL} a`);
const CELL = closing("td th caption colgroup", `${TABLE_SCOPE} tr`);
const ROW = closing("tr", TABLE_SCOPE);
const SELECT = closing("select", SCOPE);
const OPTION = closing("option", SPECIAL);

const IMPLIED = new Map<string, Closing[]>([
  ...forEach(HEADINGS, [UNLINKED_PARAGRAPH, closing(HEADINGS, `${SPECIAL} ${FORMATTING} span`)]),
  ...forEach("dd dt", [closing("dd dt", ITEM_SCOPE), UNLINKED_PARAGRAPH]),
  ...forEach("td th", [CELL]),
  ...forEach("thead tbody tfoot", [CELL, ROW, closing("thead tbody tfoot", TABLE_SCOPE)]),
  ...forEach("input textarea select", [SELECT]),
  ...forEach("rt rp", [closing("rt rp", `${SPECIAL} ruby`)]),
  ["p", [PARAGRAPH]],
  ["li", [closing("li", ITEM_SCOPE), UNLINKED_PARAGRAPH]],
  ["tr", [CELL, ROW]],
  ["table", [closing("table", "td th caption template"), UNLINKED_PARAGRAPH]],
  ["a", [closing("a", SCOPE)]],
  ["button", [closing("button", SCOPE)]],
  ["option", [OPTION]],
  ["optgroup", [OPTION, closing("optgroup", SPECIAL)]],
  ["body", [closing("head", "template")]],
]);

const ENDS = new Map<string, Closing>([
  ...forEach(HEADINGS, closing(HEADINGS, SCOPE)),
  ...["table", "caption", "thead", "tbody", "tfoot", "tr", "td", "th"].map(
    (name) => [name, closing(name, TABLE_SCOPE)] as const,
  ),
  ...["template", "svg", "math"].map((name) => [name, closing(name, "template")] as const),
  ["p", PARAGRAPH],
  ["li", closing("li", `${SCOPE} ul ol`)],
]);
const SCOPE_TAGS = wordSet(SCOPE);

export function describeTag(name: string): Tag {
  const isSpecial = SPECIAL_TAGS.has(name);
  const endsLate = ENDS_LATE.has(name);
  return {
    name,
    isVoid: VOID.has(name),
    isRaw: RAW.has(name),
    isSpecial,
    endsLate,
    isHtmlOnly: HTML_ONLY.has(name),
    holdsHtml: HOLDS_HTML.has(name),
    implies: IMPLIED.get(name) ?? (BLOCKS.has(name) ? [UNLINKED_PARAGRAPH] : []),
    ends: ENDS.get(name) ?? { closes: new Set([name]), within: isSpecial || endsLate ? SCOPE_TAGS : SPECIAL_TAGS },
  };
}
