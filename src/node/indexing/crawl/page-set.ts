import { draftFingerprint, type PageDraft } from "../../../text/page.ts";

export interface CrawledPage {
  path: string;
  draft: PageDraft;
  /** The `<title>` and `<html lang>`, as written. */
  htmlTitle: string;
  lang: string;
  /** The path that the page names as its canonical address, if that is on the site. */
  canonical?: string;
  /** What each pack's survey found, by pack id. */
  findings: Record<string, unknown>;
  siteName?: string;
}

/** Lower is better. The order is total, so the choice does not depend on which copy came first. */
function rank({ path, canonical, lang }: CrawledPage): string {
  const inOwnLanguage =
    !!lang &&
    path
      .toLowerCase()
      .split(/[/.]/)
      .some((part) => lang.toLowerCase().split("-")[0] === part.split("-")[0]);
  const penalties = [canonical !== path, path.includes("?"), !inOwnLanguage].map(Number).join("");
  return `${penalties} ${`${path.length}`.padStart(5)} ${path}`;
}

/** The distinct pages of a site. Of equal ones it keeps the one with the best address. */
export class PageSet {
  /** Each folded path, and the path that replaced it. */
  readonly duplicates = new Map<string, string>();
  readonly #byContent = new Map<string, CrawledPage>();

  get size(): number {
    return this.#byContent.size;
  }

  add(page: CrawledPage): void {
    const fingerprint = draftFingerprint(page.draft);
    const other = this.#byContent.get(fingerprint);
    const [kept, folded] = other && rank(other) < rank(page) ? [other, page] : [page, other];
    this.#byContent.set(fingerprint, kept);
    if (folded) this.duplicates.set(folded.path, kept.path);
  }

  /**
   * The pages by path, with sorted and filtered views folded into their canonical page. A canonical
   * that names another file or title is not believed: many sites point every page at the home page.
   */
  finish(): CrawledPage[] {
    const byPath = new Map([...this.#byContent.values()].map((page) => [page.path, page]));
    const pages = [...byPath.values()].filter(({ path, canonical = path, htmlTitle }) => {
      const main = byPath.get(canonical);
      const isLaterPage = /[?&](page|paged|p|start|offset|id)=/i.test(path.slice(canonical.length));
      const isView =
        main && main.canonical === canonical && path !== canonical && /^[?&]/.test(path.slice(canonical.length));
      if (!isView || !path.startsWith(canonical) || isLaterPage || main.htmlTitle !== htmlTitle) return true;
      this.duplicates.set(path, canonical);
      return false;
    });
    return pages.sort((a, b) => (a.path < b.path ? -1 : 1));
  }
}
