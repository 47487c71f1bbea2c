import type { ChildNode, Document, Element } from "domhandler";
import { existsOne, nextElementSibling } from "domutils";
import type { JsonObject } from "../../../core/json.ts";
import { decodePath } from "../../../core/paths.ts";
import { markdownToPlainText } from "../../../text/plain-text.ts";
import { readItem } from "../../../text/structured/microdata.ts";
import { linkOf } from "../../../text/structured/values.ts";
import { isElement, isPlain, oneLine, remembering } from "../../../text/tree.ts";
import { markdownOf } from "./text.ts";
import { isQuestion, MAX_QUESTION_CHARS, namesFaq } from "./wording.ts";

/** Of each kind, on one page. */
export const MAX_PER_PAGE = 500;
const MAX_FOUND_ANSWER_CHARS = 4000;

const LINK_LINES = /^[ :>-]*\[.*/gm;

const PROFILE = RegExp(
  "^https?://(www\\.|[a-z]{2}\\.|m\\.)?(" +
    "(twitter|x|facebook|instagram|github|gitlab|tiktok|youtube|pinterest|weibo|vimeo|dribbble|medium|vk|threads)\\.(com|net)|" +
    "(linkedin|zhihu|youtube|weibo)\\.com/(in|company|people|org|channel|c|user|u)|" +
    "bsky\\.app/profile|space\\.bilibili\\.com|t\\.me|wa\\.me|discord\\.gg|twitch\\.tv|behance\\.net|codeberg\\.org" +
    ")/(?!(share|sharer|intent|watch|search|home|login)\\b)[^/?#]+/?([?#]|$)",
  "i",
);

export interface MarkedQuestion {
  question: string;
  answer: string;
  id?: string;
}

interface FoundLink {
  type: "email" | "phone" | "social";
  value: string;
  /** It stands where a site speaks of itself, such as its footer. */
  isOwn: boolean;
}

/** What only a page's HTML tells. JSON-LD and headings are read from its PageDocument. */
export interface PageFinding {
  origin: string;
  items: JsonObject[];
  questions: MarkedQuestion[];
  links: FoundLink[];
  authors: { name: string; url?: string }[];
}

// What an element is part of, as bits: this runs for every element of the site.
/** Comments, reviews and quotations are other people's words. */
const OTHERS = 1;
const ABOUT_SITE = 2;
const FAQ = 4;
const AUTHOR = 8;
const ITEM = 16;
const HINTS: [number, RegExp][] = [
  [OTHERS, /(^|\s)(comments?|comment-?list|comments?-(area|body)|reviews?|testimonials?)(\s|$)/i],
  [ABOUT_SITE, /(^|\s)((site|page|main)[-_]?)?(footer|social)/i],
  [FAQ, /(^|[\s_-])faqs?([\s_-]|$)/i],
  [AUTHOR, /\bp-author\b|\bauthor vcard\b/],
];
/** An id is often a heading's words, so only a whole one is a hint. */
const ID_HINTS = new Map(
  Object.entries({ comments: OTHERS, reviews: OTHERS, footer: ABOUT_SITE, faq: FAQ, faqs: FAQ }),
);
const TAG_HINTS = new Map(
  Object.entries({ template: OTHERS, blockquote: OTHERS, header: ABOUT_SITE, footer: ABOUT_SITE, address: ABOUT_SITE }),
);

/** An element's text, where it is short enough to be a label. Long ones are not read to their end. */
function labelOf(element: Element): string {
  let text = "";
  const pending: ChildNode[] = [element];
  for (let node = pending.pop(); node && text.length <= MAX_QUESTION_CHARS; node = pending.pop()) {
    if (node.type === "text") text += node.data.replace(/\s+/g, " ");
    else if (isElement(node) && !/^(svg|script|style)$/.test(node.name) && node.attribs["aria-hidden"] !== "true") {
      for (const child of node.children.toReversed()) pending.push(child);
    }
  }
  return text.length > MAX_QUESTION_CHARS ? "" : oneLine(text).replace(/ ?[¶#§]$| [+−–-]$/, "");
}

/** The nodes that answer a `<summary>`, a `<dt>` or an accordion's button. */
function answerNodes(label: Element, byId: Map<string, Element>): ChildNode[] {
  if (label.name === "summary") return label.parent?.children.filter((node) => node !== label) ?? [];
  if (label.name !== "dt") return byId.get(label.attribs["aria-controls"] ?? "")?.children ?? [];
  let next = nextElementSibling(label);
  while (next?.name === "dt") next = nextElementSibling(next);
  const nodes: ChildNode[] = [];
  for (; next?.name === "dd"; next = nextElementSibling(next)) {
    // As a visible block: a script often keeps the `<dd>` hidden until its question is clicked.
    nodes.push(Object.assign(next.cloneNode(true), { name: "div", attribs: {} }));
  }
  return nodes;
}

function contactLink({ href = "", rel = "" }: Element["attribs"], isOwn: boolean): FoundLink | undefined {
  const [, scheme, target = ""] = /^\s*(mailto|tel):([^?]{3,200})/i.exec(href) ?? [];
  if (scheme) return { type: /^m/i.test(scheme) ? "email" : "phone", value: decodePath(target).trim(), isOwn };
  if (!/^https?:/i.test(href) || href.length > 500 || !URL.canParse(href)) return undefined;
  const isMe = /(^|\s)me(\s|$)/i.test(rel);
  return isMe || PROFILE.test(href) ? { type: "social", value: href, isOwn: isOwn || isMe } : undefined;
}

export function lookAtPage(root: Document, url: URL): PageFinding {
  const finding: PageFinding = { origin: url.origin, items: [], questions: [], links: [], authors: [] };
  const byId = new Map<string, Element>();
  const labels: { label: Element; question: string }[] = [];
  const add = <T>(list: T[], item: T | undefined) => item && list.length < MAX_PER_PAGE && list.push(item);

  const hintsOfClasses = remembering((classes) =>
    HINTS.reduce((all, [hint, words]) => (words.test(classes) ? all | hint : all), 0),
  );
  const hintsOf = ({ name, attribs: { id, class: classes } }: Element) => {
    // A theme describes the whole page in the classes of `<body>`.
    if (name === "body" || name === "html") return 0;
    return (classes ? hintsOfClasses(classes) : 0) | ((id && ID_HINTS.get(id)) || 0) | (TAG_HINTS.get(name) ?? 0);
  };

  const visit = (element: Element, outer: number) => {
    const own = hintsOf(element);
    if (own & OTHERS) return;
    const place = own === 0 && element.name === "span" && isPlain(element) ? outer : note(element, outer, own);
    for (const child of element.children) if (isElement(child)) visit(child, place);
  };

  /** Returns what the element's content is part of. */
  const note = (element: Element, outer: number, own: number) => {
    const { name, attribs } = element;
    const place = outer | own | (attribs.itemscope === undefined ? 0 : ITEM);
    if (attribs.id) byId.set(attribs.id, element);
    if (attribs.itemscope !== undefined && !(outer & ITEM && attribs.itemprop)) add(finding.items, readItem(element));
    if (name === "a" || name === "link") add(finding.links, contactLink(attribs, (place & ABOUT_SITE) > 0));
    if (name === "meta" && attribs.name?.toLowerCase() === "author") {
      add(finding.authors, { name: oneLine(attribs.content ?? "") });
    } else if ((name === "a" && /\bauthor\b/.test(attribs.rel ?? "")) || own & AUTHOR) {
      add(finding.authors, { name: labelOf(element), url: linkOf(attribs.href, url) });
    }
    if (name === "summary" || name === "dt" || attribs["aria-controls"]) {
      const question = labelOf(element);
      const isListed = question && !attribs["aria-controls"] && place & FAQ;
      if (isListed || isQuestion(question)) add(labels, { label: element, question });
    }
    return place;
  };
  const isFaqAddress = namesFaq(decodePath(url.pathname + url.search));
  for (const child of root.children) if (isElement(child)) visit(child, isFaqAddress ? FAQ : 0);

  for (const { label, question } of labels) {
    const answer = markdownOf(answerNodes(label, byId), url).slice(0, MAX_FOUND_ANSWER_CHARS);
    const id = label.attribs.id ?? (label.parent && isElement(label.parent) ? label.parent.attribs.id : undefined);
    // In a table of contents, a link is followed by nothing but links.
    const isLink = existsOne(({ attribs }) => attribs.href !== undefined, label.children);
    const said = markdownToPlainText(isLink ? answer.replace(LINK_LINES, "") : answer);
    if (/[\p{L}\p{N}]/u.test(said)) finding.questions.push({ question, answer, id });
  }
  return finding;
}
