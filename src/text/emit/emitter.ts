import type { ChildNode, Element, ParentNode } from "domhandler";
import type { TreeMeasures } from "../content/survey.ts";
import { keepShape } from "../keep-shape.ts";
import { findElement, headingLevel, isBlock, isElement, isPlain, isText, remembering, tagOf } from "../tree.ts";
import { type Block, regionOf, slotOf } from "./blocks.ts";
import { isBoxOfLines, isGutter, readCode } from "./code.ts";
import { DIAGRAM_CLASS, diagramSource } from "./diagram.ts";
import { writeChoiceState, writeInput, writeSelect } from "./fields.ts";
import { CODE, STRUCK } from "./inline.ts";
import type { LinkResolver } from "./links.ts";
import {
  delimitedFormula,
  FORMULA_CLASS,
  FORMULA_TAGS,
  type Formula,
  formulaMarkdown,
  formulaOf,
  TEX_IN_TEXT,
} from "./math.ts";
import { Media } from "./media.ts";
import type { SectionStart } from "./outline.ts";
import { Output } from "./output.ts";
import { isPermalink, STRUCK_CLASS, STRUCK_STYLE, STYLE_OF_TAG, scriptText, standsApart } from "./phrasing.ts";
import { Structures } from "./structures.ts";

interface EmitOptions extends Pick<TreeMeasures, "skipped" | "callouts" | "tabs"> {
  resolve: LinkResolver;
  /** Whether TeX between delimiters in the text is a formula. */
  typesetsTex: boolean;
}

export interface Emitted {
  markdown: string;
  blocks: Block[];
  sections: SectionStart[];
}

export function emitMarkdown(roots: ParentNode[], options: EmitOptions): Emitted {
  const out = new Output();
  const emitter = new Emitter(out, options);
  for (const root of roots) {
    emitter.nodes(isElement(root) ? [root] : root.children);
    out.endParagraph();
  }
  return { markdown: out.writer.toString(), blocks: out.blocks.blocks, sections: out.outline.finish() };
}

function lookOf(classes: string): "formula" | "diagram" | "struck" | "plain" {
  if (FORMULA_CLASS.test(classes)) return "formula";
  if (DIAGRAM_CLASS.test(classes)) return "diagram";
  return STRUCK_CLASS.test(classes) ? "struck" : "plain";
}

/** Walks the tree once, without changing it. */
class Emitter {
  readonly #out: Output;
  readonly #options: EmitOptions;
  readonly #lookOf = remembering(lookOf);
  readonly #media: Media;
  readonly #structures: Structures;

  constructor(out: Output, options: EmitOptions) {
    this.#out = out;
    this.#options = options;
    this.#media = new Media(out, options.resolve);
    this.#structures = new Structures(out, options.skipped, (nodes) => this.nodes(nodes));
  }

  nodes(nodes: ChildNode[]): void {
    for (const node of nodes) {
      if (isText(node)) this.#text(node.data);
      else if (isElement(node)) this.#element(node);
    }
  }

  #text(text: string): void {
    if (!this.#options.typesetsTex || this.#out.style & CODE) {
      this.#out.text(text);
      return;
    }
    for (const [index, part] of text.split(TEX_IN_TEXT).entries()) {
      const formula = index % 2 === 1 && delimitedFormula(part);
      if (formula) this.#formula(formula);
      else this.#out.text(part);
    }
  }

  #formula(formula: Formula): void {
    const markdown = formulaMarkdown(formula);
    if (formula.isDisplay) this.#out.endParagraph();
    if (markdown) this.#out.verbatim(markdown, markdown);
    if (formula.isDisplay) this.#out.endParagraph();
  }

  #element(element: Element): void {
    const out = this.#out;
    const { name, attribs } = element;
    const isSkipped = this.#options.skipped.has(element);
    const look = this.#lookOf(attribs.class ?? "");
    const hasAttributes = !isPlain(element);
    if ((name === "span" || name === "code") && !isSkipped && !hasAttributes && look === "plain") {
      this.#inline(element);
      return;
    }
    if (isSkipped && name !== "a" && name !== "script") {
      if (name === "noscript") this.#media.fallbackImage(element);
      else if (name === "svg") this.#media.drawing(element);
      else if (isBlock(element)) out.line.space();
      return;
    }
    const formula = look === "formula" || FORMULA_TAGS.has(name) ? formulaOf(element) : undefined;
    const diagram = look === "diagram" && name !== "code" ? diagramSource(element) : undefined;
    const startsBlock = !isSkipped && (isBlock(element) || !!diagram || (hasAttributes && hasBlockRole(element)));
    if (startsBlock) out.endParagraph();
    const isAtStart = out.line.isEmpty && !out.cellCode;
    const target = name === "script" || !hasAttributes ? undefined : out.outline.note(attribs.id, element, isAtStart);
    const named = name === "a" && hasAttributes ? out.outline.note(attribs.name, element, isAtStart) : undefined;
    const { style } = out;
    if (look === "struck" || (hasAttributes && STRUCK_STYLE.test(attribs.style ?? ""))) out.style |= STRUCK;
    if (formula) this.#formula(formula);
    else if (diagram) out.code({ text: diagram, language: "mermaid" });
    else if (startsBlock) this.#block(element);
    else if (!isSkipped) this.#inline(element);
    out.style = style;
    if (target) target.isOpen = false;
    if (named) named.isOpen = false;
  }

  #block(element: Element): void {
    const out = this.#out;
    const { blocks } = out;
    if (isGutter(element)) return;
    const { slot, region } = blocks;
    if (!out.cellCode) {
      blocks.slot = slotOf(element, slot);
      blocks.region = regionOf(element) || region;
    }
    const tab = this.#options.tabs.get(element);
    const callout = this.#options.callouts.get(element);
    if (tab && !out.inTitle) this.#structures.label(tab, element);
    if (element.name === "pre" || isBoxOfLines(element)) out.code(readCode(element, this.#options.skipped));
    else if (out.inTitle) this.nodes(element.children);
    else if (callout && !out.cellCode) this.#structures.callout(element, callout);
    else this.#structures.write(element);
    out.endParagraph();
    out.outline.leave(element, out.writer.length, blocks.blocks.length - 1);
    blocks.slot = slot;
    blocks.region = region;
  }

  #inline(element: Element): void {
    const out = this.#out;
    const { name } = element;
    if (!(out.style & CODE) && standsApart(element, out.inTitle)) out.line.space();
    switch (name) {
      case "a":
        this.#link(element);
        break;
      case "br":
        this.#lineBreak();
        break;
      case "img":
        this.#media.image(element);
        break;
      case "video":
      case "audio":
      case "iframe":
        this.#media.embed(element);
        break;
      case "select":
        writeSelect(out, element);
        break;
      case "input":
        writeInput(out, element);
        break;
      case "button":
        this.nodes(element.children);
        writeChoiceState(out, element);
        break;
      case "q":
        this.#enclosed("“", element, "”");
        break;
      case "rt":
        this.#enclosed("(", element, ")");
        break;
      case "sup":
      case "sub": {
        const text = scriptText(element);
        if (text === undefined) this.nodes(element.children);
        else out.text(text);
        break;
      }
      default:
        this.#styled(element);
    }
  }

  #styled(element: Element): void {
    const out = this.#out;
    const outer = out.style;
    if (element.name === "code" && element.children.some(breaksLine) && isStyledAsBlock(element)) {
      out.endParagraph();
      out.code(readCode(element, this.#options.skipped));
      return;
    }
    if (!(outer & CODE)) out.style |= STYLE_OF_TAG.get(element.name) ?? 0;
    this.nodes(element.children);
    out.style = outer;
  }

  #enclosed(before: string, element: Element, after: string): void {
    this.#out.text(before);
    this.nodes(element.children);
    this.#out.text(after);
  }

  #lineBreak(): void {
    const out = this.#out;
    if (out.inTitle || out.href !== undefined) out.line.space();
    else if (out.line.endsInBreak) out.endParagraph();
    else out.line.break();
  }

  #link(link: Element): void {
    const out = this.#out;
    const { href } = link.attribs;
    if (isPermalink(link, out.inTitle, this.#options.skipped)) return;
    const leadsNowhere = href === "#" || (out.inTitle && href?.startsWith("#"));
    const target = leadsNowhere ? undefined : this.#options.resolve(href);
    const outer = out.href;
    // A card that is one big link needs its address once, on its title.
    const title = target ? findElement(link, (inner) => headingLevel(inner) > 0) : undefined;
    if (title) this.#structures.linkTitle(title, target);
    else out.href = target ?? outer;
    this.nodes(link.children);
    out.href = outer;
  }
}

keepShape(
  new Emitter(new Output(), {
    skipped: new Set(),
    callouts: new Map(),
    tabs: new Map(),
    resolve: () => undefined,
    typesetsTex: false,
  }),
);

const hasBlockRole = (element: Element) =>
  element.attribs.role === "heading" || element.attribs.role === "tabpanel" || tagOf(element) === "table";

/** Some sites show code in a `<code>` that a style sheet makes a block. */
const isStyledAsBlock = ({ attribs }: Element) =>
  /white-space:\s*pre|display:\s*block/.test(attribs.style ?? "") ||
  /\b(?:language-|hljs|block)/.test(attribs.class ?? "");

const breaksLine = (node: ChildNode) =>
  isText(node) ? node.data === "\n" || node.data.trim().includes("\n") : isElement(node) && node.name === "br";
