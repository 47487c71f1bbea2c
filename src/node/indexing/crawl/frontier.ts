import { type Access, MAX_URL_LENGTH } from "../../../core/access.ts";
import type { Skip } from "./report.ts";
import type { Robots } from "./robots.ts";

/** Addresses remembered for each page that may be indexed. Past it, new links are ignored. */
const KNOWN_PER_PAGE = 20;
/** Variants of one address, in a row, that may hold nothing new before the rest are given up. */
const MAX_FRUITLESS_VARIANTS = 25;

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

function variantGroup(path: string): string | undefined {
  const at = path.indexOf("?");
  return at < 0 ? undefined : `${path.slice(0, at)}?${[...new Set(new URLSearchParams(path.slice(at)).keys())].sort()}`;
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

/** Which addresses are still to fetch, breadth first, and why the others are not. */
export class Frontier {
  readonly skipped = new Map<string, Skip>();
  readonly #rules: FrontierRules;
  readonly #known = new Set<string>();
  readonly #queue: string[] = [];
  readonly #fruitless = new Map<string, number>();
  #taken = 0;

  constructor(rules: FrontierRules) {
    this.#rules = rules;
  }

  get queued(): number {
    return this.#queue.length - this.#taken;
  }

  /** `isFile`: it is a file in the folder, so it is a page and reading it changes nothing. */
  add(url: URL, isFile = false): void {
    const path = pagePath(url);
    const { ownPrefix, maxPages } = this.#rules;
    const isFull = this.#known.size >= Math.max(maxPages * KNOWN_PER_PAGE, 50_000);
    if (this.#known.has(path) || isFull || path.length > MAX_URL_LENGTH || path.startsWith(ownPrefix)) return;
    // A copy: a slice would keep the whole page that linked here alive.
    const kept = Buffer.from(path).toString();
    this.#known.add(kept);
    const reason = this.#obstacle(url, path, isFile);
    if (reason) this.skipped.set(kept, { reason });
    else this.#queue.push(kept);
  }

  take(): string | undefined {
    for (let path = this.#queue[this.#taken]; path !== undefined; path = this.#queue[this.#taken]) {
      this.#taken++;
      if ((this.#fruitless.get(variantGroup(path) ?? "") ?? 0) < MAX_FRUITLESS_VARIANTS) return path;
      this.skipped.set(path, { reason: "trap" });
    }
    return undefined;
  }

  /** Says whether a fetched address gave a new page. A kind of address that ever did is no trap. */
  recordYield(path: string, wasNew: boolean): void {
    const group = variantGroup(path);
    if (group) this.#fruitless.set(group, wasNew ? -this.#rules.maxPages : (this.#fruitless.get(group) ?? 0) + 1);
  }

  #obstacle(url: URL, path: string, isFile: boolean): Skip["reason"] | undefined {
    const { access, robots, root } = this.#rules;
    if (!`${url.pathname}/`.startsWith(root)) return "outside";
    if (access.isExcluded(url)) return "excluded";
    if (!isFile && access.isAction(url)) return "action";
    if (!robots.allows(path)) return "robots";
    return NOT_A_PAGE.test(url.pathname) && !url.search ? "not-html" : undefined;
  }
}
