import type { Element } from "domhandler";
import { headingLevel, remembering } from "../tree.ts";

/** What an element's class and id suggest it is. A name is only a hint: see chrome.ts for the proof each needs. */
export interface Hints {
  /** Some word of the name is used for lists of links to other places. */
  links: boolean;
  /** The whole name is that of a page's surroundings, such as `site-footer`. */
  frame: boolean;
  /** Which end of the page that name belongs to, if it tells. */
  edge?: "header" | "footer";
  /** The whole name is that of something laid over or into the content, such as `cookie-banner`. */
  insert: boolean;
  languages: boolean;
  comments: boolean;
  content: boolean;
}

const LINK_WORDS =
  /nav(?!y|al|i[^g])|menu(?!.?item)|crumb|pagina|pager\b|sidebar|toolbar|footer|\b(?:related|share|sharing|social|skip|prev|previous|next|edit|langs?|languages?|locales?|translations?|switcher|tags|tagcloud|catlinks|recommend\w*|upsells?)\b|^widget/;
const FILLER =
  "site|page|main|global|primary|secondary|top|bottom|left|right|sub|wrap|wrapper|container|area|bar|box|block|inner|outer|section|region|column|col|panel|links|mobile|desktop|sticky|print|js|l|c|the";
const FRAME = "header|masthead|footer|colophon|sidebar|nav|navbar|navigation|topbar|copyright";
const INSERT =
  "(?:cookies?|gdpr)(?:banner|bar|notice|consent|popup|law)|(?:banner|notice)(?:cookies?|gdpr)|consent(?:banner|manager)|newsletter|subscribe|ads?|advert|advertisement|adsbygoogle|modal|popup|breadcrumbs?|pagination|share|sharing|related(?:posts|articles|products|stories)|respond|commentrespond";
const INSERT_FILLER = `${FILLER}|banner|notice|form|signup|slot|unit|buttons|social|post|article|entry`;

const wholeName = (core: string, filler: string) => RegExp(`^(?:${filler}){0,2}(?:${core}){1,2}(?:${filler}){0,2}$`);
const FRAME_NAME = wholeName(FRAME, FILLER);
const INSERT_NAME = wholeName(INSERT, INSERT_FILLER);
const COMMENTS_NAME = wholeName("comments|commentlist|disqusthread", `${FILLER}|post|article|list`);
const CONTENT_NAME = wholeName("content|contents|main|article|post|entry|story|body", `${FILLER}|text`);
/** Classes that describe a state or a topic, and utility classes, which name no part of the page. */
const NOT_A_NAME = /^(?:has|with|without|no|is|not|tag|category|product_(?:cat|tag)|language|lang|text|bg)[_-]|[:[]/;

const NONE: Hints = { links: false, frame: false, insert: false, languages: false, comments: false, content: false };

export function hintReader(): (element: Element) => Hints {
  const read = remembering(hintsOf);
  return (element) => {
    const { class: classes = "", id } = element.attribs;
    return read(id ? `${classes} ${layoutId(element)}` : classes);
  };
}

/** Generators make the ids of sections and terms from their titles, so those tell the topic and not the role. */
function layoutId(element: Element): string {
  const { name, attribs } = element;
  const isTopic = name === "section" || name === "dt" || headingLevel(element) || /\bsect/.test(attribs.class ?? "");
  return isTopic && attribs.id !== "comments" ? "" : (attribs.id ?? "");
}

function hintsOf(names: string): Hints {
  const hints = { ...NONE };
  for (const name of names.split(/\s+/)) {
    if (!name || NOT_A_NAME.test(name)) continue;
    const words = name
      .replace(/([a-z])([A-Z])/g, "$1 $2")
      .replace(/[_-]+/g, " ")
      .toLowerCase();
    const joined = words.replaceAll(" ", "");
    // A wrapper may be named after both its halves, as in `content-sidebar-wrap`.
    hints.links ||= LINK_WORDS.test(words) && !/^content .*sidebar|sidebar content wrap/.test(words);
    hints.languages ||= /(?<!s)lang(?:uage)?s?\b/.test(words);
    if (FRAME_NAME.test(joined)) {
      hints.frame = true;
      if (!joined.includes("nav"))
        hints.edge ??= joined.includes("footer") ? "footer" : joined.includes("header") ? "header" : undefined;
    }
    hints.insert ||= INSERT_NAME.test(joined);
    hints.comments ||= COMMENTS_NAME.test(joined);
    hints.content ||= CONTENT_NAME.test(joined);
  }
  return hints;
}
