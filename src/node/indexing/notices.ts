import { LRUCache } from "lru-cache";
import { headerText, type PlainHeaders } from "../../edge/headers.ts";
import { pagePath } from "./crawl/frontier.ts";

/** At most this many pages are checked at once, and then none for a while. */
const BATCH = 20;
const GATHER_MS = 1000;
const PAUSE = { leastMs: 4000, mostMs: 40_000, timesLastCheck: 5 };
const MAX_WAITING = 1000;
/** A page whose answers mislead, as when each has its own ETag, is checked ever more rarely. */
const REST = { firstMs: 20_000, mostMs: 3_600_000 };
const CLOSED = [301, 302, 303, 307, 308, 401, 403, 404, 410];

/** Servers add a mark for the coding. */
const bare = (validator: string) => validator.replace(/^W\/|"|[-.](gzip|br|zstd|deflate)\b/g, "");

/**
 * Turns anonymous answers into hints that an indexed page has changed. A hint only makes the crawler look for itself,
 * at a bounded rate, so no visitor can put text in the index or take it out.
 */
export class Notices {
  validators = new Map<string, string | undefined>();
  readonly #check: (paths: string[]) => Promise<string[]>;
  /** Closed pages come first. */
  readonly #waiting = { closed: new Set<string>(), changed: new Set<string>() };
  readonly #rests = new LRUCache<string, { until: number; ms: number }>({ max: 10_000 });
  readonly #lengths = new LRUCache<string, string>({ max: 10_000 });
  #timer: NodeJS.Timeout | undefined;

  /** `check` returns the paths that had indeed changed. */
  constructor(check: (paths: string[]) => Promise<string[]>) {
    this.#check = check;
  }

  see(url: URL, status: number, headers: PlainHeaders): void {
    const path = url.search || url.pathname.includes("%") ? pagePath(url) : url.pathname;
    if (!this.validators.has(path)) return;
    const kind = CLOSED.includes(status) ? "closed" : status === 200 && this.#differs(path, headers) && "changed";
    if (!kind || this.#waiting[kind].size >= MAX_WAITING) return;
    if ((this.#rests.get(`${kind} ${path}`)?.until ?? 0) > Date.now()) return;
    this.#waiting[kind].add(path);
    this.#timer ??= setTimeout(() => this.#flush(), GATHER_MS).unref();
  }

  #differs(path: string, headers: PlainHeaders): boolean {
    if (/noindex|none/i.test(headerText(headers["x-robots-tag"]))) return true;
    const known = this.validators.get(path);
    const [etag, modified] = [headerText(headers.etag), headerText(headers["last-modified"])];
    if (known && (etag || modified)) return known !== modified && bare(etag) !== bare(known);
    // With no validator, only another length tells.
    const [key, length] = [`${headers["content-encoding"]} ${path}`, headerText(headers["content-length"])];
    const before = this.#lengths.get(key);
    if (length && length !== before) this.#lengths.set(key, length);
    return !!length && !!before && length !== before;
  }

  async #flush(): Promise<void> {
    const batch = (["closed", "changed"] as const)
      .flatMap((kind) => [...this.#waiting[kind]].map((path) => ({ kind, path })))
      .slice(0, BATCH);
    if (batch.length === 0) {
      this.#timer = undefined;
      return;
    }
    const startedAt = Date.now();
    const changed = await this.#check([...new Set(batch.map(({ path }) => path))]).catch((): string[] => []);
    for (const { kind, path } of batch) {
      this.#waiting[kind].delete(path);
      const key = `${kind} ${path}`;
      const ms = Math.min(2 * (this.#rests.get(key)?.ms ?? REST.firstMs / 2), REST.mostMs);
      // Even a page that changes with every answer gets its rest.
      this.#rests.set(
        key,
        changed.includes(path) ? { ms: ms * 0.75, until: Date.now() + ms / 4 } : { ms, until: Date.now() + ms },
      );
    }
    const pause = Math.min(Math.max(PAUSE.leastMs, (Date.now() - startedAt) * PAUSE.timesLastCheck), PAUSE.mostMs);
    this.#timer = setTimeout(() => this.#flush(), pause).unref();
  }
}
