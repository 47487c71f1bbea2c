import { Pool } from "undici";
import { readLimited } from "../../../core/streams.ts";
import { toFetchHeaders } from "../../../edge/headers.ts";
import { decodeStream } from "../../http/codings.ts";
import { isLoopback } from "../../http/listen.ts";
import { toFetchResponse } from "../../http/web-streams.ts";
import { tlsNameOf } from "../../proxy/origin.ts";

export const USER_AGENT = "Toolfront";
/** The address that the crawl gives as its own (RFC 5737), for sites that show more to their own machine. */
export const STRANGER = "192.0.2.1";
/** For one whole response. */
const TIMEOUT_MS = 30_000;

/** Where a crawl connects, and what the site is called. */
export interface SiteAddress {
  /** The origin that gets the requests. */
  connect: string;
  /** The origin that the requests name, in Host and X-Forwarded-Proto. */
  origin: string;
  /** Other origins that mean this site when a link names them. */
  aliases: string[];
}

export interface RequestOptions {
  method?: string;
  headers?: Record<string, string>;
  body?: string;
}

/** Asks one site, as nobody: it keeps no cookie, sends no credentials and follows no redirect. */
export class SiteClient {
  /** Changes if the site insists on another of its names. */
  origin: string;
  readonly #pool: Pool;
  readonly #connect: URL;
  readonly #hosts: Set<string>;

  constructor({ connect, origin, aliases }: SiteAddress) {
    this.origin = origin;
    this.#connect = new URL(connect);
    this.#pool = new Pool(connect, { maxHeaderSize: 2 ** 17 });
    this.#hosts = new Set([connect, origin, ...aliases].map((address) => new URL(address).host));
  }

  isOnSite(url: URL): boolean {
    return /^https?:$/.test(url.protocol) && this.#hosts.has(url.host);
  }

  async fetch(path: string, { method = "GET", headers, body }: RequestOptions = {}): Promise<Response> {
    const { host, protocol } = new URL(this.origin);
    const isLocal = isLoopback(this.#connect.hostname);
    const options = {
      method,
      path,
      body,
      servername: tlsNameOf(this.#connect),
      signal: AbortSignal.timeout(TIMEOUT_MS),
      headers: {
        host,
        "user-agent": `Mozilla/5.0 (compatible; ${USER_AGENT})`,
        accept: "text/html, */*;q=0.8",
        "accept-encoding": isLocal ? "identity" : "gzip, br",
        ...(this.origin !== this.#connect.origin && { "x-forwarded-proto": protocol.slice(0, -1) }),
        ...((this.origin !== this.#connect.origin || isLocal) && { "x-forwarded-for": STRANGER }),
        ...headers,
      },
    };
    const response = await this.#pool.request(options);
    const responseHeaders = toFetchHeaders(response.headers);
    const encoded = toFetchResponse(response.statusCode, responseHeaders, response.body);
    const encoding = responseHeaders.get("content-encoding");
    const decoded = encoding && encoded.body && decodeStream(encoded.body, encoding);
    if (!decoded) return encoded;
    for (const name of ["content-encoding", "content-length"]) responseHeaders.delete(name);
    return new Response(decoded, { status: encoded.status, headers: responseHeaders });
  }

  /** A helper file such as robots.txt, after any redirects within the site. */
  async fetchFile(
    path: string,
    limit: number,
    options?: RequestOptions,
  ): Promise<{ response: Response; bytes: Uint8Array }> {
    for (let at = path, hops = 0; ; hops++) {
      const response = await this.fetch(at, options);
      const bytes = await readLimited(response.body, limit);
      const target = redirectTarget(response, new URL(this.origin + at));
      if (!target || !this.isOnSite(target) || hops === 5) return { response, bytes };
      at = target.pathname + target.search;
    }
  }

  close(): Promise<void> {
    return this.#pool.destroy();
  }
}

export function redirectTarget(response: Response, from: URL): URL | null {
  const location = response.status >= 300 && response.status < 400 ? response.headers.get("location") : null;
  // Headers are bytes, and servers write paths in UTF-8.
  return location === null ? null : URL.parse(Buffer.from(location, "latin1").toString(), from.href);
}
