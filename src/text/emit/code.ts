import type { Element } from "domhandler";
import { findElement, isElement, isPlain, isText, parentOf, wordSet } from "../tree.ts";
import { type Change, isDiff, signOf, unifiedDiff } from "./diff.ts";
import { backticksFor } from "./inline.ts";

const LINE_CLASS = /(?:^|[\s_-])(?:code)?line(?:\s|$)/i;
const GUTTER_CLASS = /(?:^|[\s_-])(?:ln|lnt|gutter|line-?nos?|linenodiv|line-?numbers?(?:-rows)?|ln-numbers)(?:\s|$)/i;
const LANGUAGE_CLASS = /(?:^|\s)(?:language-|lang-|highlight-(?:source-)?|brush:\s*|sourceCode\s+|src-)([\w+#.-]+)/;
const NOT_A_LANGUAGE = wordSet("default none text plain plaintext txt undefined nohighlight wrapper container");
/** For highlighters that put the bare name in the class. */
const LANGUAGES = wordSet(`bash c cpp csharp css diff go haskell html ini java javascript js json kotlin lua perl php
  python r ruby rust scala sh shell sql swift toml ts typescript xml yaml`);
const SHORT_CLASS = 2;
/** The language may be named on the code, on its block, or on one of the wrappers around that. */
const MAX_LANGUAGE_HOLDERS = 8;

/** A column of line numbers beside the code. The same names on the code itself only ask for one. */
export const isGutter = (element: Element): boolean =>
  GUTTER_CLASS.test(element.attribs.class ?? "") && holdsOnlyNumbers(element);

const holdsOnlyNumbers = ({ children }: Element): boolean =>
  children.every((child) =>
    isElement(child) ? holdsOnlyNumbers(child) : !isText(child) || !/[^\s\d.:|]/.test(child.data),
  );

function isLine({ name, attribs }: Element): boolean {
  if (name === "div" || name === "p" || name === "li" || name === "tr") return true;
  return (
    attribs["data-line"] !== undefined ||
    (attribs.class !== undefined && LINE_CLASS.test(attribs.class)) ||
    (attribs.style !== undefined && /display:\s*(?:block|flex)/.test(attribs.style))
  );
}

/** Some generators and editors show code with no `<pre>`, as a box of lines. Verse is set the same way, so the name must agree. */
export function isBoxOfLines({ name, attribs, children }: Element): boolean {
  if (name !== "div" || !/code|fragment|highlight|syntax|cm-content/i.test(attribs.class ?? "")) return false;
  const first = children.find(isElement);
  return first?.name === "div" && LINE_CLASS.test(first.attribs.class ?? "");
}

export interface Code {
  text: string;
  language: string;
}

export function readCode(block: Element, skipped: ReadonlySet<Element>): Code {
  const changes: Change[] = [];
  const shown = codeText(block, skipped, changes);
  const text = (changes.length > 0 ? unifiedDiff(shown, changes) : shown)
    .replace(/^(?:[ \t]*\n){1,100}/, "")
    .replaceAll("\u00a0", " ")
    .replace(/\r\n?/g, "\n")
    .trimEnd();
  return { text, language: changes.length > 0 ? "diff" : codeLanguage(block) || (isDiff(block, text) ? "diff" : "") };
}

/** The code as shown. Highlighters wrap each line in an element, with or without a newline to go with it. */
function codeText(block: Element, skipped: ReadonlySet<Element>, changes: Change[]): string {
  const parts: string[] = [];
  let length = 0;
  const box = block.name === "div" ? block : undefined;
  let owesNewline = false;
  const isAtLineStart = () => parts.at(-1)?.endsWith("\n") ?? true;

  function add(text: string): void {
    const part = owesNewline && !text.startsWith("\n") ? `\n${text}` : text;
    owesNewline = false;
    parts.push(part);
    length += part.length;
  }

  function walkChanged(element: Element): void {
    const start = length;
    const sign = signOf(element);
    walk(element);
    if (sign && length > start) changes.push({ sign, start, end: length });
  }

  function walk(parent: Element): void {
    for (const node of parent.children) {
      if (isText(node) && node.data && parent !== box) add(node.data);
      if (!isElement(node) || skipped.has(node) || node.name === "button") continue;
      // Whatever else a box of lines holds is tooltips.
      if (parent === box && !LINE_CLASS.test(node.attribs.class ?? "")) continue;
      if (node.name === "br") add("\n");
      else if (node.name === "img" && node.attribs.alt) add(node.attribs.alt);
      else if (isShortToken(node)) walk(node);
      else if (isGutter(node)) continue;
      else if (isLine(node) && !isCellOfLine(node, parent)) {
        if (owesNewline || !isAtLineStart()) add("\n");
        const before = parts.length;
        walkChanged(node);
        owesNewline = parts.length === before || !isAtLineStart();
      } else if (node.name === "ins" || node.name === "del") walkChanged(node);
      else walk(node);
    }
  }

  walk(block);
  return parts.join("");
}

/** Most of a highlighter's spans have a class too short to mean a line or a gutter, which saves testing for those. */
const isShortToken = (element: Element) =>
  element.name === "span" &&
  (element.attribs.class?.length ?? 0) <= SHORT_CLASS &&
  element.attribs.class !== "ln" &&
  isPlain(element);

const isCellOfLine = (node: Element, parent: Element) =>
  node.name === "div" && LINE_CLASS.test(parent.attribs.class ?? "") && parent.name !== "pre";

function codeLanguage(block: Element): string {
  const holders = [findElement(block, ({ name }) => name === "code"), block];
  for (
    let outer = parentOf(block);
    outer && holders.length < MAX_LANGUAGE_HOLDERS && /^(?:div|figure|t\w+)$/.test(outer.name);
    outer = parentOf(outer)
  ) {
    holders.push(outer);
  }
  for (const holder of holders) {
    if (!holder) continue;
    const { class: classes = "", "data-language": language, "data-lang": lang } = holder.attribs;
    const name =
      language ??
      lang ??
      LANGUAGE_CLASS.exec(classes)?.[1] ??
      [...classes.split(" "), holder === block ? (block.attribs.lang ?? "") : ""].find((word) => LANGUAGES.has(word));
    if (name) return /^[\w+#.-]{1,30}$/.test(name) && !NOT_A_LANGUAGE.has(name.toLowerCase()) ? name.toLowerCase() : "";
  }
  return "";
}

export function fencedCode(code: string, language: string): string {
  const fence = backticksFor(code, 3);
  return `${fence}${language}\n${code}\n${fence}`;
}
