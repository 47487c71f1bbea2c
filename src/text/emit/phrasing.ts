import type { AnyNode, Element } from "domhandler";
import { classPattern, withWord } from "../platforms.ts";
import { isBareAnchor, isElement, isText, parentOf, rawText, wordSet } from "../tree.ts";
import { BOLD, CODE, ITALIC, STRUCK } from "./inline.ts";

const stylesFor = (tags: string, style: number) => tags.split(" ").map((tag) => [tag, style] as const);

export const STYLE_OF_TAG: ReadonlyMap<string, number> = new Map([
  ...stylesFor("b strong", BOLD),
  ...stylesFor("i em var dfn", ITALIC),
  ...stylesFor("s del strike", STRUCK),
  ...stylesFor("code tt kbd samp", CODE),
]);

export const STRUCK_CLASS = classPattern(
  "struck",
  "strike(?:-?through)?",
  "(?:\\S{0,40}[_-])?(?:was|old|compare(?:-at)?)[_-]price",
);
export const STRUCK_STYLE = /text-decoration(?:-line)?\s*:[^;]{0,40}line-through/i;

/** A permalink holds a mark, an icon and a few words for screen readers, at most. */
const MAX_PERMALINK_NODES = 3;
const MAX_PERMALINK_TEXT = 24;
const PERMALINK_TEXT = /^(?:[\s\u200b\p{Mn}¶#§🔗⚓∞]*|\s*(?:permalink|link|anchor)\s*)$/iu;
const BACK_LINK_TEXT = /^[\s\p{Mn}↩↑^⤴]+$/u;

/** A mark that links to its own heading, or from a footnote back to the text. */
export function isPermalink(link: Element, inTitle: boolean, skipped: ReadonlySet<Element>): boolean {
  const href = link.attribs.href ?? "";
  if (!href.includes("#") || link.children.length > MAX_PERMALINK_NODES) return false;
  const text = rawText(link, skipped);
  if (text.length > MAX_PERMALINK_TEXT) return false;
  return (
    BACK_LINK_TEXT.test(text) ||
    (PERMALINK_TEXT.test(text) && (inTitle ? hasWordsBeside(link, text) : /[¶#§🔗]/u.test(text)))
  );
}

/** A heading may itself be the word "Link". */
const hasWordsBeside = (link: Element, text: string) => !/\w/.test(text) || !!link.prev || !!link.next;

const SPACED_BY_STYLE = wordSet("div li a header footer section article summary label button td dd figcaption");
const SEPARATE = wordSet("a button label time ins");

/**
 * Whether a style sheet probably sets two touching elements apart, as in `<div><span>Price</span><span>$9</span></div>`.
 * In running text, and around the parts of a number, they are meant to touch.
 */
export function standsApart(element: Element, inTitle: boolean): boolean {
  const { prev } = element;
  if (!prev || !isElement(prev) || isBareAnchor(prev) || isBareAnchor(element)) return false;
  if (inTitle) return areTwoPhrases(prev, element);
  if (SEPARATE.has(element.name) && prev.name === element.name) return true;
  // An old price and the new one.
  if (STYLE_OF_TAG.get(prev.name) === STRUCK || STYLE_OF_TAG.get(element.name) === STRUCK) return true;
  const parent = parentOf(element);
  if (!parent || !SPACED_BY_STYLE.has(parent.name) || isBareAnchor(parent) || /^su[bp]$/.test(element.name))
    return false;
  const before = edgeText(prev, -1);
  const after = edgeText(element, 0);
  return (
    /[\p{L}\p{N}][\p{L}\p{N}:%)]$|\d$/u.test(before.slice(-2)) &&
    /^(?:[\p{L}\p{N}\p{Sc}(].|\d)/u.test(after) &&
    !(/^\d+$/.test(before) && /^\d+$/.test(after))
  );
}

/** A title is often set as two phrases on two lines. A name in two colours, or a signature, is meant to touch. */
function areTwoPhrases(first: Element, second: Element): boolean {
  if (![first, second].every(({ name, attribs }) => name === "span" && (attribs.class || attribs.style))) return false;
  const [before, after] = [edgeText(first, -1), edgeText(second, 0)];
  const hasWords = [before, after].some((text) => /\p{L} \p{L}/u.test(text));
  return hasWords && /[\p{L}\p{N}]{2}[.,:!?]?$/u.test(before.slice(-3)) && /^[\p{L}\p{N}]/u.test(after);
}

const SUBTITLE = RegExp(`(?<!\\S)${withWord("sub-?title|sub-?heading|tagline")}(?!\\S)`, "i");
const [HERO_NAME, HERO_TEXT] = [classPattern("heroName"), classPattern("heroText")];

/** The last part of a heading, where that is a line under the title proper. */
export function subtitleOf({ children }: Element): Element | undefined {
  if (children.length < 2) return undefined;
  const [before, last] = children.filter((child) => rawText(child).trim()).slice(-2);
  if (!before || !last || !isElement(last)) return undefined;
  const classes = last.attribs.class ?? "";
  const isHero = HERO_TEXT.test(classes) && isElement(before) && HERO_NAME.test(before.attribs.class ?? "");
  return isHero || SUBTITLE.test(classes) ? last : undefined;
}

function edgeText(start: AnyNode, side: 0 | -1): string {
  let node: AnyNode | undefined = start;
  while (node && isElement(node)) node = node.children.at(side);
  return node && isText(node) ? node.data : "";
}

const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻";
const LOWERED = "₀₁₂₃₄₅₆₇₈₉₊₋₋";

/** A superscript or subscript as plain text, so that 10<sup>3</sup> does not read as 103. */
export function scriptText(element: Element): string | undefined {
  const [only, ...others] = element.children;
  if (!only || others.length > 0 || !isText(only)) return undefined;
  const text = only.data.trim();
  const isRaised = element.name === "sup";
  if (/^[\d+−-]+$/.test(text))
    return text.replace(/./g, (digit) => (isRaised ? RAISED : LOWERED)["0123456789+-−".indexOf(digit)] ?? digit);
  if (!isRaised || !/^[a-z\d]/i.test(text) || /^(?:st|nd|rd|th|er?|re|ème|[oa]|TM)$/.test(text)) return undefined;
  return text.length === 1 ? `^${text}` : `^(${text})`;
}
