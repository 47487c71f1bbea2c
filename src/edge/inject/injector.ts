import { latin1toString } from "@exodus/bytes/single-byte.js";
import { parseDocument } from "htmlparser2";
import { headerText, type PlainHeaders } from "../headers.ts";
import { admitBridge } from "./csp.ts";
import { HeadScanner } from "./head-scanner.ts";
import { withNonce } from "./tag.ts";

/** Bytes are scanned this many at a time, so that a page's body is never looked at. */
const WINDOW = 4096;
const UTF8_BOM = [0xef, 0xbb, 0xbf];

export const NOT_ASCII_COMPATIBLE = "its charset is not ASCII-compatible";
export const ALREADY_TAGGED = "it already has the tag";

export interface InjectionTarget {
  tag: string;
  /** The public origin, which a policy may name instead of 'self'. */
  origin: string;
  /** The path of our own folder. */
  prefix: string;
}

export type Outcome = { added: number } | { skipped: string };

/**
 * Adds the tag to a stream of HTML bytes. Without the tag, what comes out is what went in, and where
 * the tag goes does not depend on how the stream is cut into chunks.
 */
export class Injector {
  /** Set as soon as it is known. */
  outcome: Outcome | undefined;

  readonly #target: InjectionTarget;
  readonly #headers: PlainHeaders;
  readonly #onOutcome: ((outcome: Outcome) => void) | undefined;
  readonly #scanner = new HeadScanner({ onTag: (name, source) => this.#inspect(name, source) });
  readonly #metaPolicies: string[] = [];
  #held: Uint8Array[] = [];
  #released = 0;
  #scanned = 0;
  #bomLength = 0;
  #obstacle: string | undefined;
  #declaresCharset = false;

  /** `headers` are the response's, for its Content-Security-Policy. */
  constructor(target: InjectionTarget, headers: PlainHeaders = {}, onOutcome?: (outcome: Outcome) => void) {
    this.#target = target;
    this.#headers = headers;
    this.#onOutcome = onOutcome;
  }

  /** Returns the bytes that can be sent on now. */
  push(chunk: Uint8Array): Uint8Array[] {
    if (this.outcome) return [chunk];
    this.#held.push(chunk);
    let at = 0;
    while (at < chunk.length && this.#scanned === this.#bomLength && chunk[at] === UTF8_BOM[this.#bomLength]) {
      at++;
      this.#scanned++;
      this.#bomLength++;
    }
    if (this.#scanned === 0 && (chunk[0] === 0xff || chunk[0] === 0xfe)) this.#obstacle = NOT_ASCII_COMPATIBLE;
    for (; at < chunk.length && this.#scanner.state === "scanning"; at += WINDOW) {
      const window = chunk.subarray(at, at + WINDOW);
      this.#scanned += window.length;
      this.#scanner.push(latin1toString(window), false);
    }
    return this.#release();
  }

  end(): Uint8Array[] {
    if (this.outcome) return [];
    this.#scanner.push("", true);
    return this.#release();
  }

  #release(): Uint8Array[] {
    const head = this.#take(this.#bomLength + this.#scanner.offset - this.#released);
    if (this.#scanner.state === "scanning") return head;
    const tag = this.#decide();
    return [...head, ...(tag ? [tag] : []), ...this.#held.splice(0)];
  }

  #take(count: number): Uint8Array[] {
    const taken: Uint8Array[] = [];
    this.#released += count;
    for (let left = count, chunk = this.#held[0]; left > 0 && chunk; chunk = this.#held[0]) {
      taken.push(chunk.subarray(0, left));
      if (chunk.length > left) this.#held[0] = chunk.subarray(left);
      else this.#held.shift();
      left -= chunk.length;
    }
    return taken;
  }

  #decide(): Uint8Array | undefined {
    const admission = this.#admit();
    if ("refusal" in admission) return void this.#settle({ skipped: admission.refusal });
    const tag = encoder.encode(withNonce(this.#target.tag, admission.nonce));
    this.#settle({ added: tag.length });
    return tag;
  }

  #settle(outcome: Outcome): void {
    this.outcome = outcome;
    this.#onOutcome?.(outcome);
  }

  #admit(): ReturnType<typeof admitBridge> {
    if (this.#obstacle) return { refusal: this.#obstacle };
    if (!this.#scanner.isDocument && !this.#declaresCharset)
      return { refusal: "it is a fragment: no doctype, <html>, <head> or <body> starts it" };
    if (this.#scanner.state === "unfinished") return { refusal: "its head has an unclosed comment, script or tag" };
    const header = headerText(this.#headers["content-security-policy"]);
    const reportOnly = headerText(this.#headers["content-security-policy-report-only"]);
    if (!header && !reportOnly && this.#metaPolicies.length === 0) return {};
    const folder = new URL(this.#target.prefix, this.#target.origin);
    return admitBridge({ header: [header], meta: this.#metaPolicies, reportOnly: [reportOnly] }, folder);
  }

  /** The cheap tests on `source` spare most tags a parse. */
  #inspect(name: string, source: string): boolean {
    if (name === "meta") {
      this.#declaresCharset ||= /charset\s*=/i.test(source);
      if (/charset\s*=\s*["']?(cs)?iso-?2022/i.test(source)) this.#obstacle = NOT_ASCII_COMPATIBLE;
      const attributes = /content-security-policy/i.test(source) ? attributesOf(source) : {};
      if (attributes["http-equiv"]?.toLowerCase() === "content-security-policy")
        this.#metaPolicies.push(attributes.content ?? "");
    } else if (name === "script" && source.includes("bridge.js")) {
      if (isBridgeTag(attributesOf(source), this.#target.prefix)) this.#obstacle = ALREADY_TAGGED;
    } else if (name === "base") {
      // After a base on another host, our path would lead there.
      const { href = "" } = attributesOf(source);
      const { origin } = this.#target;
      return URL.canParse(href, origin) && new URL(href, origin).origin !== origin;
    }
    return false;
  }
}

const encoder = new TextEncoder();

function attributesOf(startTag: string): Record<string, string | undefined> {
  const element = parseDocument(startTag).firstChild;
  return element && "attribs" in element ? element.attribs : {};
}

/** A built folder that is served has the build's tag, under another prefix. */
function isBridgeTag(
  { src = "", "data-toolfront": mark }: Record<string, string | undefined>,
  prefix: string,
): boolean {
  return !!src.split("?")[0]?.endsWith(mark ? "/bridge.js" : `${prefix}bridge.js`);
}
