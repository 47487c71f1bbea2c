import type { AnyNode, ChildNode, Element, ParentNode, Text } from "domhandler";

export const wordSet = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

const BLOCK_TAGS = wordSet(`address article aside blockquote body caption center dd details dialog dir div dl dt
  fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr html legend li main menu nav ol p pre
  search section summary table tbody td tfoot th thead tr ul`);

export const isElement = (node: AnyNode): node is Element =>
  node.type === "tag" || node.type === "script" || node.type === "style";
export const isText = (node: AnyNode): node is Text => node.type === "text";
export const isBlock = (element: Element): boolean => BLOCK_TAGS.has(element.name);
export const isMain = ({ name, attribs }: Element): boolean => name === "main" || attribs.role === "main";
export const isArticle = ({ name, attribs }: Element): boolean =>
  name === "article" || attribs.role === "article" || attribs.itemprop === "articleBody";

const TABLE_ROLES = new Map(
  Object.entries({
    table: "table",
    grid: "table",
    treegrid: "table",
    row: "tr",
    cell: "td",
    gridcell: "td",
    columnheader: "th",
    rowheader: "th",
  }),
);

/** An element's name, or that of the part of a table which its role makes it. */
export const tagOf = ({ name, attribs }: Element): string => (attribs.role && TABLE_ROLES.get(attribs.role)) || name;

export function isCell(element: Element): boolean {
  const tag = tagOf(element);
  return tag === "td" || tag === "th";
}

/**
 * Whether an element has no attribute but its class and, for a link, its target and title. Most have not,
 * and this is far cheaper than asking for each attribute that could matter.
 */
export function isPlain({ attribs }: Element): boolean {
  for (const name in attribs) if (name !== "class" && name !== "href" && name !== "title") return false;
  return true;
}

/** Remembers an answer for each string, since a page repeats few class names many times. */
export function remembering<Answer>(answerFor: (text: string) => Answer): (text: string) => Answer {
  const known = new Map<string, Answer>();
  return (text) => {
    let answer = known.get(text);
    if (answer === undefined) {
      answer = answerFor(text);
      known.set(text, answer);
    }
    return answer;
  };
}

/** An `<a>` that marks a place and links to none. */
export const isBareAnchor = ({ name, attribs }: Element): boolean => name === "a" && attribs.href === undefined;

/** 1 to 6, or 0 for what is not a heading. */
export function headingLevel({ name, attribs }: Element): number {
  if (name.length === 2 && name >= "h1" && name <= "h6") return Number(name[1]);
  return attribs.role === "heading" ? Number(/^[1-6]$/.exec(attribs["aria-level"] ?? "")?.[0] ?? 2) : 0;
}

export const parentOf = ({ parent }: AnyNode): Element | undefined =>
  parent && isElement(parent) ? parent : undefined;

/** The element right beside another, with at most white space between them. */
export function elementBeside(element: Element, side: "prev" | "next"): Element | undefined {
  const node = element[side];
  const beside = node && isText(node) && !node.data.trim() ? node[side] : node;
  return beside && isElement(beside) ? beside : undefined;
}

export function closest(start: Element | undefined, test: (element: Element) => boolean): Element | undefined {
  let element = start;
  while (element && !test(element)) element = parentOf(element);
  return element;
}

/** How far below an element these look. Nested elements may each ask, and must not each read all the page. */
const LOOK_DEPTH = 10;

/** The first element a few levels below `parent` that passes `test`. */
export function findElement(
  parent: ParentNode,
  test: (element: Element) => boolean,
  depth = LOOK_DEPTH,
): Element | undefined {
  for (const child of depth > 0 ? parent.children : []) {
    const found = isElement(child) && (test(child) ? child : findElement(child, test, depth - 1));
    if (found) return found;
  }
  return undefined;
}

/** The text of a small element as written, without that of the elements in `skipped`. */
export function rawText(node: AnyNode, skipped?: ReadonlySet<Element>, depth = LOOK_DEPTH): string {
  if (isText(node)) return node.data;
  if (!isElement(node) || depth === 0 || skipped?.has(node)) return "";
  let text = "";
  for (const child of node.children) text += rawText(child, skipped, depth - 1);
  return text;
}

export const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();

export function setChildren(parent: ParentNode, children: ChildNode[]): void {
  parent.children = children;
  for (const [index, child] of children.entries()) {
    child.parent = parent;
    child.prev = children[index - 1] ?? null;
    child.next = children[index + 1] ?? null;
  }
}
