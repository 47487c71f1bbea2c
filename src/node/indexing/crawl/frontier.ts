import { type Access, MAX_URL_LENGTH } from "../../../core/access.ts";
import { addressOf } from "../../../site/addresses.ts";
import type { Skip } from "./report.ts";
import type { Robots } from "./robots.ts";
import { Variants } from "./variants.ts";

/** Addresses remembered for each page that may be indexed. Past it, new links are ignored. */
const KNOWN_PER_PAGE = 20;
const MIN_KNOWN = 50_000;

/** These follow the visitor, and say nothing about the page. */
const TRACKING = /^(utm_\w+|fbclid|gclid|msclkid|yclid|mc_[ce]id|_ga|_gl|phpsessid|jsessionid|sessionid)(=|$)/i;
const NOT_A_PAGE =
  /\.(png|jpe?g|gif|webp|avif|svgz?|ico|bmp|tiff?|heic|css|map|woff2?|[ot]tf|eot|pdf|epub|docx?|xlsx?|pptx?|od[tsp]|zip|[tx]?gz|bz2|xz|7z|rar|tar|dmg|exe|msi|deb|rpm|apk|iso|wasm|mp[34]|m4[av]|mov|webm|og[gv]|wav|flac|txt|csv)$/i;

/** One spelling for each address: no fragment, tracking or session id, and escapes in upper case. */
export function pagePath(url: URL): string {
  const query = url.search
    .slice(1)
    .split("&")
    .filter((pair) => pair && !TRACKING.test(pair));
  const path = url.pathname.replace(/;jsessionid=[^/]*/i, "") + (query.length > 0 ? `?${query.join("&")}` : "");
  return path.replace(/%[\da-f]{2}/gi, (escaped) => escaped.toUpperCase());
}

export interface FrontierRules {
  access: Access;
  robots: Robots;
  /** Only paths under this one are crawled. */
  root: string;
  /** Toolfront's own routes. */
  ownPrefix: string;
  maxPages: number;
}

/** Why an address is not fetched. `isFile`: it is a file in the folder, so it is a page and reading it changes nothing. */
export function obstacleTo(path: string, { access, robots, root }: FrontierRules, isFile = false): Skip | undefined {
  const url = addressOf(path);
  if (!`${url.pathname}/`.startsWith(root)) return { reason: "outside" };
  if (access.isExcluded(url)) return { reason: "excluded" };
  if (!isFile && access.isAction(url)) return { reason: "action" };
  if (!robots.allows(path)) return { reason: "robots" };
  return NOT_A_PAGE.test(url.pathname) && !url.search ? { reason: "not-html" } : undefined;
}

/** How an address became known. Those that a sitemap calls changed come first, and those that it alone names last. */
const SOURCES = ["changed", "file", "link", "list"] as const;
type Source = (typeof SOURCES)[number];

/** The files of a folder. */
interface Files {
  /** Those that an address leads to. */
  name(path: string): string[];
  /** No other address has a page. */
  areAll: boolean;
}

/** Which addresses are still to fetch, breadth first, and why the others are not. */
export class Frontier {
  readonly skipped = new Map<string, Skip>();
  /** Linked addresses with a query, which wait until the plain ones are read. */
  readonly variants = new Variants((path) => this.skipped.set(path, { reason: "trap" }));
  readonly #rules: FrontierRules;
  readonly #files: Files | undefined;
  readonly #known = new Set<string>();
  readonly #queues: Record<Source, Set<string>> = {
    changed: new Set(),
    file: new Set(),
    link: new Set(),
    list: new Set(),
  };

  constructor(rules: FrontierRules, files?: Files) {
    this.#rules = rules;
    this.#files = files;
  }

  get queued(): number {
    return SOURCES.reduce((sum, source) => sum + this.#queues[source].size, this.variants.size);
  }

  knows(path: string): boolean {
    return this.#known.has(path);
  }

  /** Returns whether it is new, and will be fetched. */
  add(path: string, source: Source): boolean {
    const files = this.#files?.name(path).filter((file) => this.#add(file, "file"));
    return (!this.#files?.areAll && this.#add(path, source)) || !!files?.length;
  }

  #add(path: string, source: Source): boolean {
    const { ownPrefix, maxPages } = this.#rules;
    if (this.#known.has(path)) {
      const movesUp = source === "link" ? this.#queues.list.delete(path) : this.variants.release(path);
      if (movesUp || (source === "changed" && (this.#queues.link.delete(path) || this.#queues.list.delete(path))))
        this.#queues[source].add(path);
      return false;
    }
    const isFull = this.#known.size >= Math.max(maxPages * KNOWN_PER_PAGE, MIN_KNOWN);
    if (isFull || path.length > MAX_URL_LENGTH || path.startsWith(ownPrefix)) return false;
    this.#known.add(path);
    const obstacle = obstacleTo(path, this.#rules, source === "file");
    if (obstacle) this.skipped.set(path, obstacle);
    else if (source === "link" && path.includes("?")) this.variants.add(path);
    else this.#queues[source].add(path);
    return !obstacle;
  }

  take(): string | undefined {
    for (const source of SOURCES) {
      const [path] = this.#queues[source];
      if (path !== undefined && this.#queues[source].delete(path)) return path;
    }
    return undefined;
  }

  /** Gives up on all that is left. */
  close(): void {
    const left = [...SOURCES.flatMap((source) => [...this.#queues[source]]), ...this.variants.rest()];
    for (const path of left) this.skipped.set(path, { reason: "limit" });
  }
}
