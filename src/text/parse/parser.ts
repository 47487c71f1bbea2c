import type { Document } from "domhandler";
import { decodeHTML, decodeHTMLAttribute } from "entities/decode";
import { Tokenizer, type TokenizerCallbacks } from "htmlparser2";
import { keepShape } from "../keep-shape.ts";
import { checkNesting, checkTreeSize } from "../limits.ts";
import { remembering } from "../tree.ts";
import { OpenElements } from "./open-elements.ts";
import { ShadowRoots } from "./shadow-roots.ts";
import { StreamedParts } from "./streamed-parts.ts";
import { describeTag, type Tag } from "./tags.ts";

/*
 * htmlparser2's tokenizer departs from browsers in two places, and either can swallow the rest of a page. It is given
 * a copy of the source with those spelt otherwise at the same length, while all text is cut from the true source.
 */
const CDATA = /<!\[CDATA\[/g;
/** A comment that ends at the first `>`. */
const BOGUS_COMMENT = "<![cdata[";
/** With scripts on, it holds raw text up to its end tag, as `<noframes>` does. */
const NOSCRIPT = /(<\/?no)script(?=[\s/>])/gi;

/** V8 compares a string that has been a property's key by address, and a slice of the HTML by its letters. */
const shared = (name: string) => Object.keys({ [name]: true })[0] ?? name;

/** Builds the tree that a browser shows. It uses only htmlparser2's tokenizer: its parser recovers from less. */
export function parseDocument(source: string, isXhtml: boolean): Document {
  const parser = new Parser(isXhtml);
  parser.read(source, source.replace(NOSCRIPT, "$1frames"));
  return parser.finish();
}

class Parser implements TokenizerCallbacks {
  readonly #isXhtml: boolean;
  readonly #open = new OpenElements();
  readonly #streamed = new StreamedParts();
  readonly #shadowRoots = new ShadowRoots();
  readonly #tagNamed = remembering((name) => describeTag(shared(name === "image" ? "img" : name)));
  readonly #tagSpelt = remembering((spelling) => this.#tagNamed(spelling.toLowerCase()));
  readonly #attributeSpelt = remembering((spelling) => shared(spelling.toLowerCase()));
  #source = "";
  #tagCount = 0;
  #tag: Tag | undefined;
  #attribs: Record<string, string> = {};
  #attribute = "";
  #value = "";
  #isInNoscript = false;

  constructor(isXhtml: boolean) {
    this.#isXhtml = isXhtml;
  }

  read(source: string, respelt = source): void {
    const outer = this.#source;
    this.#source = source;
    // Entities are decoded afterwards, in the few strings that have any, which lets the tokenizer skip ahead.
    const tokenizer = new Tokenizer({ decodeEntities: false, recognizeSelfClosing: this.#isXhtml }, this);
    tokenizer.write(respelt.replace(CDATA, BOGUS_COMMENT));
    tokenizer.end();
    this.#source = outer;
  }

  finish(): Document {
    this.#open.closeTo(0);
    this.#streamed.putInPlace();
    this.#shadowRoots.flatten();
    const { root } = this.#open.tree;
    if (this.#streamed.hasMoved || this.#shadowRoots.hasMoved) checkNesting(root);
    return root;
  }

  isInForeignContext(): boolean {
    return this.#open.isForeign;
  }

  ontext(start: number, end: number): void {
    const text = this.#source.slice(start, end);
    const { current, tree } = this.#open;
    if (current?.name === "noscript" && !this.#isInNoscript) this.#readNoscript(text);
    else tree.text(!current?.isRaw && text.includes("&") ? decodeHTML(text) : text);
  }

  /** It may hold a lazy image, or a forum's whole page. Nothing that it leaves open outlasts it. */
  #readNoscript(html: string): void {
    const open = this.#open;
    this.#isInNoscript = true;
    open.floor = open.depth;
    this.read(html);
    open.closeTo(open.floor);
    open.floor = 0;
    this.#isInNoscript = false;
  }

  onopentagname(start: number, end: number): void {
    this.#tag = this.#tagSpelt(this.#source.slice(start, end));
    this.#attribs = {};
  }

  onattribname(start: number, end: number): void {
    this.#attribute = this.#attributeSpelt(this.#source.slice(start, end));
    this.#value = "";
  }

  onattribdata(start: number, end: number): void {
    this.#value += this.#source.slice(start, end);
  }

  onattribend(): void {
    const value = this.#value;
    if (!Object.hasOwn(this.#attribs, this.#attribute))
      this.#attribs[this.#attribute] = value.includes("&") ? decodeHTMLAttribute(value) : value;
  }

  onopentagend(): void {
    this.#startElement(false);
  }

  onselfclosingtag(): void {
    const { depth } = this.#open;
    this.#startElement(true);
    if (this.#isXhtml) this.#open.closeTo(depth);
  }

  #startElement(closesItself: boolean): void {
    const element = this.#tag && this.#open.start(this.#tag, this.#attribs, closesItself);
    checkTreeSize(this.#open.depth, ++this.#tagCount);
    if (!element) return;
    this.#streamed.note(element);
    this.#shadowRoots.note(element);
  }

  onclosetag(start: number, end: number): void {
    checkTreeSize(0, ++this.#tagCount);
    this.#open.end(this.#tagSpelt(this.#source.slice(start, end)));
  }

  oncomment(start: number, end: number, endOffset: number): void {
    this.#streamed.noteComment(this.#source.slice(start, end - endOffset), this.#open.tree);
  }

  onattribentity(): void {}
  ontextentity(): void {}
  oncdata(): void {}
  ondeclaration(): void {}
  onprocessinginstruction(): void {}
  onend(): void {}
}

keepShape(new Parser(false));
