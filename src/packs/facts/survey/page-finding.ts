import { type ChildNode, type Document, type Element, isTag } from "domhandler";
import { nextElementSibling } from "domutils";
import type { JsonObject } from "../../../core/json.ts";
import { decodePath } from "../../../core/paths.ts";
import { markdownToPlainText } from "../../../text/plain-text.ts";
import { readItem } from "./microdata.ts";
import { linkOf, markdownOf, oneLine } from "./text.ts";
import { isQuestion, MAX_QUESTION_CHARS, namesFaq } from "./wording.ts";

/** Of each kind, on one page. */
const MAX_PER_PAGE = 500;
const MAX_FOUND_ANSWER_CHARS = 4000;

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

export interface FoundLink {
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

interface Place {
  isOwn: boolean;
  isFaq: boolean;
  inItem: boolean;
}

/** Comments, reviews and quotations are other people's words. */
const OTHERS = /(^|\s)(comments?|comment-?list|comments?-(area|body)|reviews?|testimonials?)(\s|$)/i;

/** An element's text, where it is short enough to be a label. Long ones are not read to their end. */
function labelOf(element: Element): string {
  let text = "";
  const pending: ChildNode[] = [element];
  for (let node = pending.pop(); node && text.length <= MAX_QUESTION_CHARS; node = pending.pop()) {
    if (node.type === "text") text += node.data.replace(/\s+/g, " ");
    else if (isTag(node) && !/^(svg|script|style)$/.test(node.name) && node.attribs["aria-hidden"] !== "true") {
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

  const visit = (element: Element, outer: Place) => {
    const { name, attribs } = element;
    const marks = name === "body" || name === "html" ? "" : `${attribs.id ?? ""} ${attribs.class ?? ""}`;
    if (name === "template" || name === "blockquote" || (marks.length > 6 && OTHERS.test(marks))) return;
    const place = {
      isOwn:
        outer.isOwn ||
        /^(header|footer|address)$/.test(name) ||
        /footer|social/i.test(attribs.class ?? attribs.id ?? ""),
      isFaq: outer.isFaq || /(^|[\s_-])faqs?([\s_-]|$)/i.test(attribs.class ?? "") || /^faqs?$/i.test(attribs.id ?? ""),
      inItem: outer.inItem || attribs.itemscope !== undefined,
    };
    if (attribs.id) byId.set(attribs.id, element);
    if (attribs.itemscope !== undefined && !(outer.inItem && attribs.itemprop)) add(finding.items, readItem(element));
    if (name === "a" || name === "link") add(finding.links, contactLink(attribs, place.isOwn));
    if (name === "meta" && attribs.name?.toLowerCase() === "author") {
      add(finding.authors, { name: oneLine(attribs.content ?? "") });
    } else if ((name === "a" && /\bauthor\b/.test(attribs.rel ?? "")) || /\bp-author\b|\bauthor vcard\b/.test(marks)) {
      add(finding.authors, { name: labelOf(element), url: linkOf(attribs.href, url) });
    }
    if (name === "summary" || name === "dt" || attribs["aria-controls"]) {
      const question = labelOf(element);
      const isListed = question && !attribs["aria-controls"] && (place.isFaq || isFaqAddress);
      if (isListed || isQuestion(question)) add(labels, { label: element, question });
    }
    for (const child of element.children) if (isTag(child)) visit(child, place);
  };
  const isFaqAddress = namesFaq(decodePath(url.pathname + url.search));
  for (const child of root.children) if (isTag(child)) visit(child, { isOwn: false, isFaq: false, inItem: false });

  for (const { label, question } of labels) {
    const answer = markdownOf(answerNodes(label, byId), url).slice(0, MAX_FOUND_ANSWER_CHARS);
    const id =
      label.attribs.id ??
      (label.name === "summary" && label.parent && isTag(label.parent) ? label.parent.attribs.id : undefined);
    if (markdownToPlainText(answer)) finding.questions.push({ question, answer, id });
  }
  return finding;
}
