import type { Access } from "../../../core/access.ts";
import { isToolError } from "../../../core/errors.ts";
import { readLimited } from "../../../core/streams.ts";
import { discard } from "../../../edge/responses.ts";
import { describeNetworkError } from "../../errors.ts";
import type { KeyValueStore } from "../key-value-store.ts";
import type { SiteClient } from "./client.ts";
import { pagePath } from "./frontier.ts";
import { HOLD_MS } from "./judge.ts";
import { MAX_LIST_BYTES, readList } from "./lists.ts";
import type { Pace } from "./pace.ts";
import { patiently } from "./read-page.ts";
import type { Skip } from "./report.ts";
import type { Robots } from "./robots.ts";

const MAX_SITEMAPS = 1000;
/** Many sites have a comment feed for every post, which names no new page. */
const MAX_FEEDS = 20;

interface List {
  pages: [path: string, lastmod?: string][];
  lists: string[];
  failingSince?: number;
}

interface ListParts {
  client: SiteClient;
  pace: Pace;
  access: Access;
  robots: Robots;
  values: KeyValueStore;
}

/** The sitemaps and feeds that a crawl has yet to read. One that fails counts as it was when it last answered. */
export class ListReader {
  readonly problems = new Map<string, Skip>();
  readonly #parts: ListParts;
  readonly #known = new Set<string>();
  readonly #pending: string[] = [];
  #feeds = 0;
  /** A list that once answered has failed. */
  isHolding = false;

  constructor(parts: ListParts) {
    this.#parts = parts;
  }

  /** A sitemap often names the production host, whichever copy of the site serves it. Only its path is used. */
  add(address: string): void {
    const { client, access, robots } = this.#parts;
    const url = URL.parse(address, client.origin);
    const path = url ? url.pathname + url.search : "";
    if (!url || this.#known.has(path) || this.#known.size >= MAX_SITEMAPS || !path.startsWith("/")) return;
    if (access.isExcluded(url) || access.isAction(url) || !robots.allows(path)) return;
    this.#known.add(path);
    this.#pending.push(path);
  }

  addLinked(path: string): void {
    if (!this.#known.has(path) && this.#feeds++ < MAX_FEEDS) this.add(path);
  }

  /** Starts on the next list, if there is one. */
  next(): Promise<List["pages"]> | undefined {
    const path = this.#pending.shift();
    if (path === undefined) return undefined;
    return this.#read(path).then((list) => {
      for (const other of list?.lists ?? []) this.add(other);
      return list?.pages ?? [];
    });
  }

  async #read(path: string): Promise<List | undefined> {
    const { values } = this.#parts;
    const list = await this.#ask(path);
    if (list && !("reason" in list)) {
      if (list.pages.length + list.lists.length > 0) values.set("list", path, list);
      return list;
    }
    if (list) this.problems.set(path, list);
    const last = list?.reason === "failed" ? values.get<List>("list", path) : undefined;
    const failingSince = last?.failingSince ?? Date.now();
    if (!last || Date.now() - failingSince > HOLD_MS) return undefined;
    values.set("list", path, { ...last, failingSince });
    this.isHolding = true;
    return { lists: last.lists, pages: last.pages.map(([page]) => [page]) };
  }

  async #ask(path: string): Promise<List | Skip | undefined> {
    const { client, pace } = this.#parts;
    const ask = () => client.follow(path, { headers: { accept: "application/xml, */*;q=0.8" } });
    const answer = await patiently(pace, ask, async (response): Promise<Uint8Array | Skip | undefined> => {
      const { status } = response;
      if (status === 200) return readLimited(response.body, MAX_LIST_BYTES);
      await discard(response);
      return status === 429 || status >= 500 ? { reason: "failed", detail: `status ${status}` } : undefined;
    }).catch(
      (error): Skip => ({ reason: isToolError(error) ? "too-large" : "failed", detail: describeNetworkError(error) }),
    );
    if (!(answer instanceof Uint8Array)) return answer;
    try {
      const { pages, lists } = readList(answer);
      const entries = pages.flatMap(({ address, lastmod }) => {
        const url = URL.parse(address, client.origin + path);
        return url?.protocol.startsWith("http") ? { url, lastmod } : [];
      });
      // A list that names us somewhere means other sites by its other hosts.
      const own = entries.filter(({ url }) => client.isOnSite(url));
      const listed = (own.length > 0 ? own : entries).map(({ url, lastmod }): List["pages"][number] => [
        pagePath(url),
        lastmod,
      ]);
      // A copy: slices would keep the whole file alive.
      return structuredClone({ pages: listed, lists });
    } catch (error) {
      return { reason: "status", detail: describeNetworkError(error).slice(0, 200) };
    }
  }
}
