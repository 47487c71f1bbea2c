// Text that a page sends to everyone, and marks as not to be passed on: Google's markup for paywalls and for snippets.
import { selectAll } from "css-select";
import { type AnyNode, type Document, Element, type ParentNode, Text } from "domhandler";
import { appendChild, removeElement, replaceElement } from "domutils";
import { isJsonLd, parseJsonLd } from "../structured/json-ld.ts";
import { readItem } from "../structured/microdata.ts";
import { type Thing, thingsOf } from "../structured/things.ts";
import { isElement, rawText } from "../tree.ts";

const FREE = "isAccessibleForFree";
/** Types whose text is the page's. Of an event, a place, a course or a book, the same property tells of its price. */
const WRITING =
  /(Article|Posting|Page|PageElement)$|^(CreativeWork|Blog|Chapter|HowTo|Message|Recipe|Report|Review|Thesis)$/;
const OWN_ROLES = [undefined, "mainEntity", "mainEntityOfPage"];
const NOTE = "Part of this page is for paying readers, and is left out.";

interface Marked {
  noSnippet: Element[];
  scripts: Element[];
  items: Element[];
  hasMicrodata?: boolean;
}

function findMarked(parent: ParentNode, found: Marked = { noSnippet: [], scripts: [], items: [] }): Marked {
  for (const child of parent.children) {
    if (!isElement(child)) continue;
    const { attribs, name } = child;
    if (attribs["data-nosnippet"] !== undefined) found.noSnippet.push(child);
    if (attribs.itemscope !== undefined && !attribs.itemprop) found.items.push(child);
    if (attribs.itemprop?.includes(FREE)) found.hasMicrodata = true;
    if (name === "script" && isJsonLd(child)) found.scripts.push(child);
    findMarked(child, found);
  }
  return found;
}

/** The paid works that this page is. A list of articles names other pages in them. */
function paidWorks({ scripts, items, hasMicrodata }: Marked, url: URL): Thing[] {
  if (!hasMicrodata && !scripts.some((script) => rawText(script).includes(FREE))) return [];
  const data = [
    ...scripts.flatMap(parseJsonLd).map(({ value }) => value),
    ...(hasMicrodata ? items.map(readItem) : []),
  ];
  const own = thingsOf(data, url).flatMap(({ thing, role }) => (OWN_ROLES.includes(role) ? thing : []));
  const bare = (address: string) => address.replace(/^https?:\/\/[^/]+|\/?([?#].*)?$/g, "");
  const addressOf = (thing: Thing) => bare(thing.link("url") ?? url.pathname);
  const others = new Set(own.filter((thing) => thing.is(WRITING)).map(addressOf));
  others.delete(bare(url.pathname));
  return own.filter(
    (thing) =>
      (paidParts(thing).length > 0 || (thing.is(WRITING) && thing.isFalse(FREE))) &&
      !(others.size > 1 && others.has(addressOf(thing))),
  );
}

const paidParts = (work: Thing) =>
  work.things("hasPart").flatMap((part) => (part.isFalse(FREE) ? part.strings("cssSelector") : []));

function select(selector: string, root: Document): Element[] {
  try {
    return selectAll<AnyNode, Element>(selector, root);
  } catch {
    return [];
  }
}

function noteElement(): Element {
  const note = new Element("p", {});
  appendChild(note, new Text(NOTE));
  return note;
}

export interface ReservedOptions {
  /** The same page as a browser drew it. */
  visible?: Document;
  keepsNoSnippet?: boolean;
}

/** Takes reserved text out of the page. Returns false where the page is paid and does not say which part. */
export function dropReserved(root: Document, url: URL, { visible, keepsNoSnippet }: ReservedOptions = {}): boolean {
  const marked = findMarked(root);
  const works = paidWorks(marked, url);
  const selectors = works.flatMap(paidParts);
  if (works.length > 0 && (selectors.length === 0 || selectors.some((part) => select(part, root).length === 0)))
    return false;
  for (const tree of visible ? [root, visible] : [root]) {
    const { noSnippet, scripts } = tree === root ? marked : findMarked(tree);
    for (const part of selectors.flatMap((selector) => select(selector, tree))) replaceElement(part, noteElement());
    // Its data may repeat the whole text, as `articleBody`.
    for (const element of [...(works.length > 0 ? scripts : []), ...(keepsNoSnippet ? [] : noSnippet)])
      removeElement(element);
  }
  return true;
}
