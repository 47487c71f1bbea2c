import type { Element } from "domhandler";
import { findElement, isElement, oneLine, rawText } from "../tree.ts";
import { diagramLabels } from "./diagram.ts";
import { escapeText } from "./inline.ts";
import { imageSource, isIcon, type LinkResolver } from "./links.ts";
import type { Output } from "./output.ts";

/** With no picture to go with, such words say nothing. */
const NAMES_A_PICTURE = /\b(?:icon|logo|thumbnail|image|avatar)\b|\.(?:jpe?g|png|webp|svg)$/i;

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
      if (out.inTitle || out.cellCode || !NAMES_A_PICTURE.test(alt)) out.text(alt);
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

  /** A diagram's labels, or an icon that stands for a word, such as a tick in a table of plans. */
  drawing(svg: Element): void {
    const out = this.#out;
    const labels = diagramLabels(svg);
    const title = svg.children.find((child) => isElement(child) && child.name === "title");
    if (labels.length > 0) out.text(`Diagram: ${labels.join(", ")}`);
    else if (out.cellCode) out.text(svg.attribs["aria-label"] ?? (title ? rawText(title) : ""));
  }
}
