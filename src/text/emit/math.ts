import type { Element } from "domhandler";
import { findElement, isElement, oneLine, rawText, wordSet } from "../tree.ts";

export interface Formula {
  tex: string;
  isDisplay: boolean;
}

export const FORMULA_CLASS = /(?:^|\s)(?:katex(?:-display)?|math|arithmatex|mwe-math-element|latex|tex)(?:\s|$)/;
export const FORMULA_TAGS = wordSet("script math mjx-container");
/** TeX as authors type it for MathJax or KaTeX to find. A single `$` must hug its formula, which prices do not. */
export const TEX_IN_TEXT =
  /(\$\$[^$]{1,2000}\$\$|\\\[[^$]{1,2000}?\\\]|\\\([^$]{1,500}?\\\)|\$(?=\S)[^$\n]{0,200}[^\s$]\$(?!\d))/;

export function delimitedFormula(text: string): Formula | undefined {
  const source = text.trim();
  const opening = /^(?:\$\$|\\\[|\\\(|\$)/.exec(source)?.[0];
  if (opening)
    return { tex: source.slice(opening.length, -opening.length), isDisplay: opening === "$$" || opening === "\\[" };
  return source.startsWith("\\begin{") ? { tex: source, isDisplay: true } : undefined;
}

/** The formula that an element shows, whether as MathML, KaTeX, MathJax, an image or TeX yet to be typeset. */
export function formulaOf(element: Element): Formula | undefined {
  const { name, attribs } = element;
  if (name === "script") {
    const type = attribs.type ?? "";
    return type.startsWith("math/tex") ? { tex: rawText(element), isDisplay: type.includes("display") } : undefined;
  }
  const classes = attribs.class ?? "";
  if (name !== "math" && name !== "mjx-container" && !FORMULA_CLASS.test(classes)) return undefined;
  if (name === "img") return attribs.alt ? { tex: attribs.alt, isDisplay: false } : undefined;
  if (name === "pre" || name === "code" || !isFormulaSized(element)) return undefined;
  const math = name === "math" ? element : findElement(element, (inner) => inner.name === "math");
  if (!math)
    return delimitedFormula(
      element.children
        .map((child) => (isElement(child) && child.attribs.class === "eqno" ? "" : rawText(child)))
        .join(""),
    );
  const annotation = findElement(
    math,
    (inner) => inner.name === "annotation" && /tex/i.test(inner.attribs.encoding ?? ""),
  );
  return {
    tex: annotation ? rawText(annotation) : (math.attribs.alttext ?? mathmlToTex(math)),
    isDisplay: math.attribs.display === "block" || attribs.display === "true" || classes.includes("display"),
  };
}

/** A page about mathematics may have the class `math` on a whole article. */
const isFormulaSized = (element: Element) =>
  !element.children.some((child) => isElement(child) && /^(?:p|div|h\d|section|ul)$/.test(child.name));

export function formulaMarkdown({ tex, isDisplay }: Formula): string {
  // Spaces mean nothing in TeX, and keep a formula from being read as a tag or a link.
  const source = oneLine(tex.includes("\n") ? tex.replace(/(?<!\\)%.*/g, "") : tex)
    .replace(/<(?=[a-z/!?])/gi, "< ")
    .replaceAll("](", "] (");
  const bare = /^\{\\(?:display|text)style (.*)\}$/.exec(source)?.[1]?.trim() ?? source;
  return bare && (isDisplay ? `$$${bare}$$` : `$${bare}$`);
}

function mathmlToTex(element: Element): string {
  const parts = element.children.filter(isElement).map(mathmlToTex);
  const [first = "", second = "", third = ""] = parts;
  const group = (tex: string) => (tex.length === 1 ? tex : `{${tex}}`);
  switch (element.name) {
    case "mfrac":
      return `\\frac{${first}}{${second}}`;
    case "msqrt":
      return `\\sqrt{${parts.join("")}}`;
    case "mroot":
      return `\\sqrt[${second}]{${first}}`;
    case "msup":
    case "mover":
      return `${group(first)}^${group(second)}`;
    case "msub":
    case "munder":
      return `${group(first)}_${group(second)}`;
    case "msubsup":
    case "munderover":
      return `${group(first)}_${group(second)}^${group(third)}`;
    case "mfenced":
      return `${element.attribs.open ?? "("}${parts.join(",")}${element.attribs.close ?? ")"}`;
    case "mtable":
      return `\\begin{matrix}${parts.join(" \\\\ ")}\\end{matrix}`;
    case "mtr":
      return parts.join(" & ");
    case "mtext":
      return `\\text{${rawText(element)}}`;
    case "semantics":
      return first;
    default:
      return parts.length > 0
        ? parts.join("")
        : rawText(element)
            .trim()
            .replace(/[\u2061-\u2064]/g, "")
            .replace(/[{}%$#]/g, "\\$&");
  }
}
