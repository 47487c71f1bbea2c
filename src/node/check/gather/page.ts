// The page as its server sends it, and the files beside it.
import type { Document, Element } from "domhandler";
import { findAll } from "domutils";
import { looksLikeAction } from "../../../core/action-urls.ts";
import { isObject, type JsonObject } from "../../../core/json.ts";
import { parseJson } from "../../../core/snapshot.ts";
import { readLimited } from "../../../core/streams.ts";
import { isHtmlType } from "../../../edge/headers.ts";
import { discard } from "../../../edge/responses.ts";
import { MAX_HTML_BYTES, parseHtml } from "../../../text/html.ts";
import { closest, parentOf } from "../../../text/tree.ts";
import { describeNetworkError, JobError } from "../../errors.ts";
import { type RequestOptions, redirectTarget, SiteClient } from "../../indexing/crawl/client.ts";

const MAX_REDIRECTS = 10;
const MAX_FILE_BYTES = 4 * 2 ** 20;

export interface FetchedPage {
  url: URL;
  status: number;
  headers: Headers;
  root: Document;
  /** What its relative addresses resolve against. */
  base: string;
}

/** Anonymous requests, to each origin that the page's redirects pass. */
export class Clients {
  readonly #clients = new Map<string, SiteClient>();

  of({ origin }: URL): SiteClient {
    const client = this.#clients.get(origin) ?? new SiteClient({ connect: origin, origin, aliases: [] });
    this.#clients.set(origin, client);
    return client;
  }

  fetch(url: URL, options?: RequestOptions): Promise<Response> {
    return this.of(url).fetch(url.pathname + url.search, options);
  }

  /** After redirects within its origin. Rejects if it cannot be read. */
  async file(url: URL, options?: RequestOptions, limit = MAX_FILE_BYTES) {
    for (let at = url, hops = 0; ; hops++) {
      const response = await this.fetch(at, options);
      const bytes = await readLimited(response.body, limit);
      const target = redirectTarget(response, at);
      const stops = target?.origin !== url.origin || looksLikeAction(target) || hops === MAX_REDIRECTS;
      if (stops) return { response, bytes };
      at = target;
    }
  }

  async json(url: URL): Promise<JsonObject | undefined> {
    const value = await this.file(url, { headers: { accept: "application/json" } })
      .then(({ response, bytes }) => response.ok && parseJson(bytes))
      .catch(() => undefined);
    return isObject(value) ? value : undefined;
  }

  async close(): Promise<void> {
    await Promise.all([...this.#clients.values()].map((client) => client.close()));
  }
}

/** `whyNot` names the reason not to follow a redirect. */
export async function fetchPage(
  clients: Clients,
  start: URL,
  whyNot: (target: URL) => string | undefined,
): Promise<FetchedPage> {
  const fail = (url: URL) => (error: unknown) => {
    throw new JobError(`Cannot read ${url.href} (${describeNetworkError(error).replace(/\.$/, "")}).`);
  };
  for (let url = start, hops = 0; hops <= MAX_REDIRECTS; hops++) {
    const response = await clients.fetch(url).catch(fail(url));
    const { status, headers } = response;
    const type = headers.get("content-type") ?? undefined;
    const target = redirectTarget(response, url);
    if (!target && (!type || isHtmlType(type))) {
      const root = await readLimited(response.body, MAX_HTML_BYTES)
        .then((bytes) => parseHtml(bytes, type))
        .catch(fail(url));
      const href = elementsOf(root, "base").find(({ attribs }) => attribs.href)?.attribs.href ?? "";
      return { url, status, headers, root, base: (URL.parse(href, url.href) ?? url).href };
    }
    await discard(response);
    if (!target) {
      const why = response.ok ? `is ${type}, not an HTML page` : `answers with status ${status}`;
      throw new JobError(`${url.href} ${why}. Give the address of a page.`);
    }
    const refusal = whyNot(target);
    if (refusal) throw new JobError(`${url.href} redirects to ${target.href}, ${refusal}.`);
    target.hash ||= url.hash;
    url = target;
  }
  throw new JobError(`${start.href} redirects more than ${MAX_REDIRECTS} times. It may need a cookie.`);
}

/** Without those that a browser leaves inert. */
export function elementsOf(root: Document, tag: string): Element[] {
  const isInert = (element: Element) => closest(parentOf(element), ({ name }) => /^(template|noscript)$/.test(name));
  return findAll((element) => element.name === tag && !isInert(element), root.children);
}

export function httpEquiv(root: Document, name: string): string[] {
  return elementsOf(root, "meta")
    .filter(({ attribs }) => attribs["http-equiv"]?.toLowerCase() === name)
    .map(({ attribs }) => attribs.content ?? "");
}
