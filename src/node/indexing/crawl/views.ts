import { hash32 } from "../../../core/hash.ts";
import { addressOf } from "../../../site/addresses.ts";
import type { CrawledPageStore } from "../page-store.ts";
import type { PageReading } from "./reading.ts";
import { CHOOSES_PAGE } from "./variants.ts";

/** A view may say this much that its page does not, such as "3 of 20 results, in red". */
const MAX_OWN_CHARS = 80;
const MAX_OWN_SHARE = 0.2;
/** In a list of links, a shorter line is an item's price or date. */
const MIN_PROSE_CHARS = 40;
const LINK = /!?\[(?:[^[\]]|\[[^\]]*\])*\]\([^)]*\)/g;

/** Finds the addresses that only sort or filter a page: the same path and title, and no text of their own. */
export class Views {
  readonly #store: CrawledPageStore;
  readonly #families = new Map<string, { path: string; key: string; lines?: Set<number> }>();

  constructor(store: CrawledPageStore) {
    this.#store = store;
  }

  /** The page that this one is a view of. If there is none, later ones may be views of this one. */
  originalOf(path: string, { page, key }: PageReading): string | undefined {
    const { pathname, search } = addressOf(path);
    const chosen = [...new URLSearchParams(search)].filter(([name, value]) => CHOOSES_PAGE.test(name) && value);
    const name = `${pathname} ${chosen.filter(([name, value]) => !(/^page/i.test(name) && value === "1")).sort()} ${page.htmlTitle}`;
    const family = this.#families.get(name);
    if (!family) return void this.#families.set(name, { path, key });

    family.lines ??= new Set(this.#linesOf(family.key).lines.map(hash32));
    const { lines, length, listsLinks } = this.#linesOf(key);
    const own = lines.filter(
      (line) => !family.lines?.has(hash32(line)) && (!listsLinks || line.length >= MIN_PROSE_CHARS),
    );
    for (const line of lines) family.lines.add(hash32(line));
    const ownChars = own.reduce((sum, line) => sum + line.length, 0);
    return ownChars <= Math.min(MAX_OWN_CHARS, length * MAX_OWN_SHARE) ? family.path : undefined;
  }

  #linesOf(key: string) {
    const description = this.#store.description(key);
    const { markdown } = "draft" in description ? description.draft : description.finished;
    const unlinked = markdown.replace(LINK, "");
    const lines = unlinked.split("\n").map((line) => line.trim());
    return { lines, length: unlinked.length, listsLinks: unlinked.length < markdown.length / 2 };
  }
}
