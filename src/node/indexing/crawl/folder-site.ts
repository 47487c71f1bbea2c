// Which of a folder's files are the site. A folder also holds drafts and leftovers, which no visitor is led to.
import { readdirSync, realpathSync } from "node:fs";
import type { Config } from "../../../config/schema.ts";
import { addressOf, folderOf, stemOf } from "../../../site/addresses.ts";
import { isWithin } from "../../build/copy.ts";
import { ERROR_PAGE } from "../../http/folder-server.ts";
import { guardOf } from "../../http/htaccess.ts";
import { listFolderPages, pathOfFile } from "./folder-pages.ts";
import { type FrontierRules, obstacleTo, pagePath } from "./frontier.ts";
import type { Skip } from "./report.ts";

/** As site generators name them: sitemap.xml, sitemap-index.xml, sitemap.xml.gz, wp-sitemap.xml. */
const SITEMAP_FILE = /^[\w-]*sitemap[\w-]*\.(xml|txt)(\.gz)?$/i;

const stemOfPath = (path: string) => stemOf({ ...addressOf(path), search: "" });

export class FolderSite {
  readonly sitemaps: string[];
  /** Script may draw a page at an address that is no file. */
  readonly areAll: boolean;
  readonly #base: string;
  /** By path, in a fixed order. `original` is the first path of the same file. */
  readonly #pages = new Map<string, { original: string; isOutside: boolean }>();
  readonly #byStem = new Map<string, string[]>();
  /** Originals that nothing has led to so far. */
  readonly #unnamed = new Set<string>();
  readonly #refused = new Map<string, Skip>();

  constructor(folder: string, { base, config }: { base: string; config: Config }, rules: FrontierRules) {
    const root = realpathSync(folder);
    this.#base = base;
    this.areAll = !config.crawl.render;
    this.sitemaps = readdirSync(root).flatMap((name) => (SITEMAP_FILE.test(name) ? base + name : []));
    const originals = new Map<string, string>();
    for (const { file, realPath } of listFolderPages(root)) {
      const path = pagePath(new URL(`http://site${pathOfFile(file, base)}`));
      const isOutside = !isWithin(root, realPath);
      const guard = guardOf(root, file) ?? (isOutside ? undefined : guardOf(root, realPath.slice(root.length)));
      const skip: Skip | undefined =
        file === ERROR_PAGE
          ? { reason: "status", detail: "it is the folder's error page" }
          : guard
            ? { reason: "guarded", detail: guard }
            : obstacleTo(path, rules, true);
      if (skip) this.#refused.set(path, skip);
      else {
        const original = originals.get(realPath) ?? path;
        originals.set(realPath, original);
        this.#pages.set(path, { original, isOutside });
        this.#unnamed.add(original);
      }
      this.#byStem.set(stemOfPath(path), [...(this.#byStem.get(stemOfPath(path)) ?? []), path]);
    }
  }

  /** No link can lead to anything new. */
  get isExhausted(): boolean {
    return this.areAll && this.#unnamed.size === 0;
  }

  /** The files at an address, under any of its spellings. */
  #at(address: string): string[] {
    const { pathname } = addressOf(address);
    const paths = this.#byStem.get(stemOfPath(pathname)) ?? [];
    return paths.includes(pathname) ? [pathname] : paths;
  }

  /** Takes note that something leads to this address. Returns the files that are new by it. */
  name(address: string): string[] {
    const originals = this.#at(address).flatMap((path) => this.#pages.get(path)?.original ?? []);
    return originals.filter((original) => this.#unnamed.delete(original));
  }

  /** Where a crawl starts: at the home page and what the sitemaps list or, with none, at every file that is really here. */
  starts(listed: string[]): string[] {
    const named = new Set([this.#base, ...this.#underBase(listed)].flatMap((address) => this.#at(address)));
    return [...this.#pages].flatMap(([path, { isOutside }]) =>
      named.has(path) || (listed.length === 0 && !isOutside) ? path : [],
    );
  }

  /** A sitemap names the production site, which may live under another path. */
  #underBase(listed: string[]): string[] {
    let shared = folderOf(listed[0] ?? "/");
    for (const path of listed) while (!path.startsWith(shared)) shared = folderOf(shared.slice(0, -1)) || "/";
    if (listed.some((path) => this.#at(path).length > 0)) return listed;
    return listed.map((path) => this.#base + path.slice(shared.length));
  }

  /** After the crawl: the symbolic links to a page that was read, each with that page's path. */
  copies(): [string, string][] {
    return [...this.#pages].flatMap(([path, { original }]): [string, string][] =>
      path === original || this.#unnamed.has(original) ? [] : [[path, original]],
    );
  }

  /** After the crawl: the files that were not read, and why. */
  skipped(): [string, Skip][] {
    const unnamed = [...this.#pages].filter(([, { original }]) => this.#unnamed.has(original));
    return [
      ...this.#refused,
      ...unnamed.map(([path, { isOutside }]): [string, Skip] => [
        path,
        { reason: "unlisted", ...(isOutside && { detail: "a symbolic link leads out of the folder" }) },
      ]),
    ];
  }
}
