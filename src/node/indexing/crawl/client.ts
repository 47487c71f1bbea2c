import { Pool } from "undici";
import { readLimited } from "../../../core/streams.ts";
import { CRAWLER_AGENT, toFetchHeaders } from "../../../edge/headers.ts";
import { discard } from "../../../edge/responses.ts";
import { decodeStream } from "../../http/codings.ts";
import { isLoopback, isPrivateHost } from "../../http/listen.ts";
import { toFetchResponse } from "../../http/web-streams.ts";
import { tlsNameOf } from "../../proxy/origin.ts";
import { type Source, sourcesFor } from "./sources.ts";

export const USER_AGENT = "Toolfront";
/** The address that the crawl gives as its own (RFC 5737), for sites that show more to their own machine. */
export const STRANGER = "192.0.2.1";
/** For one whole response. */
const TIMEOUT_MS = 30_000;
const MAX_TEXT_BYTES = 8 * 2 ** 20;
/** As RFC 9309 asks for robots.txt. */
export const MAX_REDIRECTS = 5;

const NO_HEAD = [405, 501];

const robotsHeaders = new WeakMap<Response, string[]>();
/** Each X-Robots-Tag line by itself. Joined, a line for one crawler would swallow the next. */
export const robotsLines = (response: Response): string[] => robotsHeaders.get(response) ?? [];

/** Where a crawl connects, and what the site is called. */
export interface SiteAddress {
  /** The origin that gets the requests. */
  connect: string;
  /** The origin that the requests name, in Host and X-Forwarded-Proto. */
  origin: string;
  /** Other origins that mean this site when a link names them. */
  aliases: string[];
  /** `connect` is the public address, whose server may tell strangers from its own machine. */
  isPublic?: boolean;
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
  /** One for each address that the site is asked from. */
  #pools: Promise<Pool[]> | undefined;
  readonly #isPublic: boolean;
  readonly #connect: URL;
  readonly #hosts: Set<string>;

  constructor({ connect, origin, aliases, isPublic = false }: SiteAddress) {
    this.origin = origin;
    this.#connect = new URL(connect);
    this.#isPublic = isPublic;
    this.#hosts = new Set([connect, origin, ...aliases].map((address) => new URL(address).host));
  }

  /** The crawl connects to a machine that the public cannot reach. */
  get isPrivate(): boolean {
    return isPrivateHost(this.#connect.hostname);
  }

  isOnSite(url: URL): boolean {
    return /^https?:$/.test(url.protocol) && this.#hosts.has(url.host);
  }

  async #open(): Promise<Pool[]> {
    const sources = this.#isPublic ? await sourcesFor(this.#connect) : [];
    const poolFrom = ({ localAddress, family }: Partial<Source>) =>
      new Pool(this.#connect.origin, { maxHeaderSize: 2 ** 17, localAddress, connect: { family } });
    return (sources.length > 0 ? sources : [{}]).map(poolFrom);
  }

  /** Where it asks from two addresses, a page counts only if both are given it. */
  async fetch(path: string, options: RequestOptions = {}): Promise<Response> {
    this.#pools ??= this.#open().catch((error) => {
      this.#pools = undefined;
      throw error;
    });
    const [pool, second] = (await this.#pools) as [Pool, Pool?];
    if (!second || (options.method ?? "GET") !== "GET") return this.#ask(pool, path, options);
    const isGiven = async (method: string) => {
      const response = await this.#ask(second, path, { ...options, method });
      await discard(response);
      return NO_HEAD.includes(response.status) ? undefined : response.ok || response.status === 304;
    };
    return this.#ask(((await isGiven("HEAD")) ?? (await isGiven("GET"))) ? pool : second, path, options);
  }

  async #ask(pool: Pool, path: string, { method = "GET", headers, body }: RequestOptions): Promise<Response> {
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
        "user-agent": CRAWLER_AGENT,
        accept: "text/html, */*;q=0.8",
        "accept-encoding": isLocal ? "identity" : "gzip, br",
        ...(this.origin !== this.#connect.origin && { "x-forwarded-proto": protocol.slice(0, -1) }),
        ...((this.origin !== this.#connect.origin || isLocal) && { "x-forwarded-for": STRANGER }),
        ...headers,
      },
    };
    const response = await pool.request(options);
    const responseHeaders = toFetchHeaders(response.headers);
    const encoded = toFetchResponse(response.statusCode, responseHeaders, response.body);
    const encoding = responseHeaders.get("content-encoding");
    const decoded = encoding && encoded.body && decodeStream(encoded.body, encoding);
    if (decoded) for (const name of ["content-encoding", "content-length"]) responseHeaders.delete(name);
    const answer = decoded ? new Response(decoded, { status: encoded.status, headers: responseHeaders }) : encoded;
    robotsHeaders.set(answer, [response.headers["x-robots-tag"] ?? []].flat());
    return answer;
  }

  /** A helper file such as a sitemap, after any redirects within the site. */
  async follow(path: string, options?: RequestOptions): Promise<Response> {
    for (let at = path, hops = 0; ; hops++) {
      const response = await this.fetch(at, options);
      const target = redirectTarget(response, new URL(this.origin + at));
      if (!target || !this.isOnSite(target) || hops === MAX_REDIRECTS) return response;
      await discard(response);
      at = target.pathname + target.search;
    }
  }

  /** A small file's text, or undefined for any other answer. */
  async text(path: string): Promise<string | undefined> {
    try {
      const response = await this.follow(path, { headers: { accept: "*/*" } });
      const bytes = await readLimited(response.body, MAX_TEXT_BYTES);
      return response.status === 200 ? new TextDecoder().decode(bytes) : undefined;
    } catch {
      return undefined;
    }
  }

  async close(): Promise<void> {
    const pools = await this.#pools?.catch(() => []);
    await Promise.all(pools?.map((pool) => pool.destroy()) ?? []);
  }
}

export function redirectTarget(response: Response, from: URL): URL | null {
  const location = response.status >= 300 && response.status < 400 ? response.headers.get("location") : null;
  // Headers are bytes, and servers write paths in UTF-8.
  return location === null ? null : URL.parse(Buffer.from(location, "latin1").toString(), from.href);
}
