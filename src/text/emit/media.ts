import type { Element } from "domhandler";
import { closest, findElement, isElement, oneLine, rawText } from "../tree.ts";
import { escapeText } from "./inline.ts";
import { imageSource, isIcon, type LinkResolver } from "./links.ts";
import type { Output } from "./output.ts";

/** A longer list is a list of countries or dates, not a product's variants. */
const MAX_OPTIONS = 30;

/** Writes the elements that show something other than their text. */
export class Media {
  readonly #out: Output;
  readonly #resolve: LinkResolver;
  #lastImage = { source: "", position: -1 };

  constructor(out: Output, resolve: LinkResolver) {
    this.#out = out;
    this.#resolve = resolve;
  }

  image(image: Element): void {
    const out = this.#out;
    const alt = oneLine(image.attribs.alt ?? "");
    const source = isIcon(image) ? undefined : this.#resolve(imageSource(image));
    if (!source || out.inTitle) {
      out.text(alt);
      return;
    }
    // A lazy image is often followed by its twin for browsers without scripts.
    if (source === this.#lastImage.source && out.outline.position === this.#lastImage.position) return;
    out.verbatim(`![${escapeText(alt, true)}](${source})`, alt);
    out.blocks.mark(source.slice(source.lastIndexOf("/")));
    this.#lastImage = { source, position: out.outline.position };
  }

  /** Of a `<noscript>`, only a real image is content. */
  fallbackImage(noscript: Element): void {
    const image = findElement(noscript, ({ name, attribs }) => name === "img" && !attribs.style);
    if (image) this.image(image);
  }

  /** A video, a recording or a framed page, as a link to it. */
  embed(element: Element): void {
    const { name, attribs } = element;
    const address =
      attribs["data-src"] ?? attribs.src ?? findElement(element, (inner) => inner.name === "source")?.attribs.src;
    const href = address && !isIcon(element) ? this.#resolve(address) : undefined;
    if (!href) return;
    const out = this.#out;
    const outer = out.href;
    out.href = href;
    out.text(` ${attribs.title || attribs["aria-label"] || (name === "iframe" ? "embedded page" : name)} `);
    out.href = outer;
  }

  /** The choices of an order form, such as sizes, are part of what is on offer. */
  choices(select: Element): void {
    const options = select.children
      .filter(isElement)
      .flatMap((child) => (child.name === "optgroup" ? child.children.filter(isElement) : child))
      .filter(({ attribs }) => attribs.value !== "");
    if (
      options.length > MAX_OPTIONS ||
      closest(select, ({ name }) => name === "form")?.attribs.method?.toLowerCase() !== "post"
    )
      return;
    this.#out.text(` ${options.map((option) => oneLine(rawText(option))).join(" / ")} `);
  }

  checkbox({ attribs }: Element): void {
    const isTask = attribs.type === "checkbox" && attribs.disabled !== undefined && this.#out.line.isEmpty;
    if (isTask) this.#out.lead = attribs.checked === undefined ? "[ ] " : "[x] ";
  }

  /** An icon that stands for a word, such as a tick in a table of plans. */
  labelledIcon({ attribs, children }: Element): void {
    const title = children.find((child) => isElement(child) && child.name === "title");
    if (this.#out.cellCode) this.#out.text(attribs["aria-label"] ?? (title ? rawText(title) : ""));
  }
}
