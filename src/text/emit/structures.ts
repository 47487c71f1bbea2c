import type { Element } from "domhandler";
import type { Callout } from "../content/callouts.ts";
import {
  elementBeside,
  findElement,
  headingLevel,
  isBareAnchor,
  isElement,
  oneLine,
  parentOf,
  rawText,
  tagOf,
} from "../tree.ts";
import { CALLOUT_BLOCK, CODE_BLOCK } from "./blocks.ts";
import { BOLD } from "./inline.ts";
import type { Output } from "./output.ts";
import { subtitleOf } from "./phrasing.ts";
import { isLayout, readTable, tableMarkdown } from "./table.ts";

type Walk = (nodes: Element["children"]) => void;

interface List {
  /** The number of the next item; undefined in a list of bullets. */
  next: number | undefined;
  step: number;
  /** How much had been written when the list began. */
  startedAt: number;
  isNested: boolean;
}

/** Writes block elements: headings, lists, definitions, quotations and tables. */
export class Structures {
  readonly #out: Output;
  readonly #skipped: ReadonlySet<Element>;
  readonly #walk: Walk;
  readonly #titleLinks = new Map<Element, string | undefined>();
  #list: List | undefined;
  /** How much had been written when the last term ended. */
  #termEnd = -1;
  #entryTerm: Element | undefined;

  constructor(out: Output, skipped: ReadonlySet<Element>, walk: Walk) {
    this.#out = out;
    this.#skipped = skipped;
    this.#walk = walk;
  }

  linkTitle(heading: Element, href: string | undefined): void {
    this.#titleLinks.set(heading, href);
  }

  write(element: Element): void {
    const level = headingLevel(element);
    if (level) {
      const subtitle = subtitleOf(element);
      this.#title(element, subtitle);
      // Some generators put the permalink that carries the id just after the heading.
      const next = elementBeside(element, "next");
      if (next?.name === "a" && next.attribs.href?.startsWith("#"))
        this.#out.outline.note(next.attribs.id, next, false);
      this.#out.endHeading(level, element);
      if (subtitle) this.#walk([subtitle]);
      return;
    }
    switch (tagOf(element)) {
      case "ul":
      case "ol":
      case "menu":
      case "dir":
        this.#wholeList(element);
        break;
      case "li":
        this.#item(element);
        break;
      case "dt":
        this.#term(element);
        break;
      case "dd":
        this.#definition(element);
        break;
      case "summary":
        this.#summary(element);
        break;
      case "blockquote":
        this.#contained("> ", false, element.children);
        break;
      case "hr":
        if (isBetweenParagraphs(element) && this.#out.writer.length > 0 && !this.#out.cellCode) this.#out.block("---");
        break;
      case "table":
        this.#table(element);
        break;
      default:
        this.#walk(element.children);
    }
  }

  /** A quotation that opens with its kind and title, so that a warning is not read as an order. */
  callout(element: Element, { kind = "", title }: Callout): void {
    const out = this.#out;
    const opening = oneLine(rawText(title ?? element, this.#skipped)).toLowerCase();
    if (!opening && !title) return;
    const isNamed = opening.replace(/^\P{L}+/u, "").startsWith(kind);
    out.lead = "";
    out.blocks.group(() => {
      out.writer.within("> ", false, () => {
        if (!isNamed) out.text(kind.charAt(0).toUpperCase() + kind.slice(1) + (title && opening ? ": " : ""));
        if (title) this.#title(title);
        out.endTerm(title ?? element, title?.name === "summary" && isLinkable(title));
        this.#walk(element.children.filter((child) => child !== title));
        out.endParagraph();
      });
    }, CALLOUT_BLOCK);
  }

  /** A tab's words, in bold over its panel. */
  label(tab: Element, panel: Element): void {
    const heading = findElement(panel, (inner) => headingLevel(inner) > 0);
    if (heading && oneLine(rawText(heading)) === oneLine(rawText(tab))) return;
    this.#title(tab);
    this.#out.endTerm(tab, false);
  }

  #title(element: Element, without?: Element): void {
    const out = this.#out;
    const { href } = out;
    out.inTitle = true;
    out.href = this.#titleLinks.get(element) ?? href;
    this.#walk(without ? element.children.filter((child) => child !== without) : element.children);
    out.href = href;
    out.inTitle = false;
  }

  #contained(marker: string, isTight: boolean, nodes: Element["children"]): void {
    const out = this.#out;
    if (out.lead === ": ") out.lead = "";
    out.blocks.group(() =>
      out.writer.within(marker, isTight, () => {
        this.#walk(nodes);
        out.endParagraph();
      }),
    );
  }

  #wholeList({ name, attribs, children }: Element): void {
    const out = this.#out;
    const outer = this.#list;
    const isReversed = attribs.reversed !== undefined;
    const first =
      numberOf(attribs.start) ??
      (isReversed ? children.filter((child) => isElement(child) && child.name === "li").length : 1);
    const list = {
      next: name === "ol" ? first : undefined,
      step: isReversed ? -1 : 1,
      startedAt: out.writer.length,
      isNested: out.writer.isInStartedItem,
    };
    this.#list = list;
    out.blocks.group(() => {
      for (const child of children) {
        // Editors put a sublist beside its item instead of inside it.
        const isSublist = isElement(child) && /^[ou]l$/.test(child.name) && out.writer.length > list.startedAt;
        if (isSublist)
          out.writer.under(" ".repeat(list.next === undefined ? 2 : `${list.next - 1}. `.length), () =>
            this.#walk([child]),
          );
        else this.#walk([child]);
      }
      out.endParagraph();
    });
    this.#list = outer;
  }

  #item({ attribs, children }: Element): void {
    const list = this.#list;
    const number = list?.next === undefined ? undefined : (numberOf(attribs.value) ?? list.next);
    if (list && number !== undefined) list.next = Math.max(0, number + list.step);
    // Only a bullet or the number 1 may interrupt a paragraph.
    const isTight = !!list && (this.#out.writer.length > list.startedAt || (list.isNested && (number ?? 1) === 1));
    this.#contained(number === undefined ? "- " : `${number}. `, isTight, children);
    this.#out.lead = "";
  }

  #term(term: Element): void {
    const isAnchor = (inner: Element) =>
      isBareAnchor(inner) && this.#out.outline.isNew(inner.attribs.id ?? inner.attribs.name);
    if (findElement(term, (inner) => headingLevel(inner) > 0 || inner.name === "pre")) {
      this.#walk(term.children);
      return;
    }
    // Terms that share a definition are one entry.
    const previous = elementBeside(term, "prev");
    const joinsEntry = previous?.name === "dt" && previous === this.#entryTerm;
    const isEntry = !joinsEntry && (!!term.attribs.id || !!findElement(term, isAnchor));
    if (isEntry || joinsEntry) this.#entryTerm = term;
    this.#title(term);
    if (this.#out.endTerm(term, isEntry)) this.#termEnd = this.#out.writer.length;
  }

  /** Definitions are not indented, so that a long one costs no more than its text and its code stays as it is. */
  #definition({ children }: Element): void {
    const out = this.#out;
    if (out.writer.length === this.#termEnd) out.lead = ": ";
    out.termDepth++;
    this.#walk(children);
    out.endParagraph();
    out.termDepth--;
    out.lead = "";
  }

  #summary(summary: Element): void {
    if (findElement(summary, (inner) => headingLevel(inner) > 0)) {
      this.#walk(summary.children);
      return;
    }
    this.#title(summary);
    this.#out.endTerm(summary, isLinkable(summary));
  }

  #table(element: Element): void {
    const out = this.#out;
    const table = readTable(element, this.#skipped);
    if (out.cellCode || table.rows.length === 0 || isLayout(element, table, this.#skipped)) {
      this.#walk(element.children);
      return;
    }
    out.lead = "";
    this.#walk(table.strays);
    out.endParagraph();
    const code: string[] = [];
    const { style } = out;
    out.style &= ~BOLD;
    const contents = table.rows.map(({ element: row, cells }) => {
      out.outline.note(row.attribs.id, row, false);
      return cells.map((cell) => out.cell(code, () => this.#walk([cell])));
    });
    out.style = style;
    if (!contents.some((cells) => cells.some(Boolean))) return;
    out.blocks.group(() => {
      out.block(tableMarkdown(table, contents));
      for (const [index, fenced] of code.entries()) out.block(`Code ${index + 1}:\n${fenced}`, CODE_BLOCK);
    });
  }
}

/** The summary of a `<details>` with an id can be linked to, as the questions of an FAQ often are. */
const isLinkable = (summary: Element) => !!(summary.attribs.id ?? parentOf(summary)?.attribs.id);

/** Any other rule only decorates the edge of a box. */
const isBetweenParagraphs = (rule: Element) =>
  elementBeside(rule, "prev")?.name === "p" && elementBeside(rule, "next")?.name === "p";

const numberOf = (text: string | undefined) => (/^\d{1,8}$/.test(text ?? "") ? Number(text) : undefined);
