import { resolveOnSite } from "../core/access.ts";
import { ToolError } from "../core/errors.ts";
import { jsonLength, pageItems } from "../core/paging.ts";
import { decodePath } from "../core/paths.ts";
import { shortTitle } from "../core/shorten.ts";
import { parseJson } from "../core/snapshot.ts";
import type { CallContext } from "../core/tool.ts";
import { addressOf, folderOf, stemOf } from "./addresses.ts";

export const SITE_MAP_FILE = "site-map.json";

interface ListedPage {
  path: string;
  title: string;
}

interface SiteSection<Page> {
  prefix: string;
  /** The title of the section's own front page. */
  title?: string;
  pages: Page[];
}

/** The deepest folder that holds all these pages. */
function commonFolder(pages: ListedPage[]): string {
  let folder = pages.map(({ path }) => folderOf(path)).reduce((a, b) => (b.length > a.length ? b : a), "/");
  for (const { path } of pages) while (!`${path}/`.startsWith(folder)) folder = folderOf(folder.slice(0, -1));
  return folder;
}

/** Splits pages at the first level of folders where they differ. A folder with one page is no section. */
export function splitIntoSections<Page extends ListedPage>(
  pages: Page[],
): { sections: SiteSection<Page>[]; loose: Page[] } {
  const top = commonFolder(pages);
  const byName = new Map<string, Page[]>();
  for (const page of pages) {
    // `/blog` belongs with `/blog/first-post`.
    const [name = ""] = addressOf(page.path).pathname.slice(top.length).split("/");
    const members = byName.get(name) ?? [];
    members.push(page);
    byName.set(name, members);
  }
  const sections: SiteSection<Page>[] = [];
  const loose: Page[][] = [];
  for (const [name, members] of byName) {
    const prefix = `${top}${name}/`;
    if (members.length > 1 && members.some(({ path }) => path.startsWith(prefix))) {
      const stem = stemOf(addressOf(prefix));
      const title = members.find(({ path }) => stemOf(addressOf(path)) === stem)?.title;
      sections.push({ prefix, title, pages: members });
    } else loose.push(members);
  }
  return { sections, loose: loose.flat() };
}

/** `/blog` means the section where there is one, and else any path that starts so. */
function pagesUnder(pages: ListedPage[], prefix: string): ListedPage[] {
  const start = decodePath(prefix);
  const name = start.replace(/\/$/, "");
  const inFolder = pages.filter(({ path }) => `${decodePath(path)}/`.startsWith(`${name}/`));
  return inFolder.length > 0 ? inFolder : pages.filter(({ path }) => decodePath(path).startsWith(start));
}

export async function listSitePages({ prefix, cursor }: { prefix?: string; cursor?: string }, context: CallContext) {
  const wanted = prefix ? resolveOnSite(prefix, context) : undefined;
  const snapshot = await context.snapshot();
  const siteMap = (await snapshot.load(`content/${SITE_MAP_FILE}`, parseJson<ListedPage[]>)) ?? [];
  const listed = (wanted ? pagesUnder(siteMap, wanted.pathname + wanted.search) : siteMap).filter(
    ({ path }) => !context.access.isExcluded(addressOf(path)),
  );
  if (wanted && listed.length === 0) {
    throw new ToolError("not_found", "No indexed page has this prefix. Call again without it for the site's sections.");
  }

  const { sections, loose } = splitIntoSections(listed);
  const entries = [
    ...sections.map(({ prefix, title, pages }) => ({
      prefix,
      ...(title && { title: shortTitle(title) }),
      count: pages.length,
    })),
    ...(wanted ? listed : loose).map(({ path, title }) => ({ url: context.origin + path, title: shortTitle(title) })),
  ];
  const frame = { count: listed.length, sections: [], pages: [] };
  const { items, ...more } = pageItems(entries, cursor, context.maxChars - jsonLength(frame));
  return {
    ...frame,
    sections: items.filter((item) => "prefix" in item),
    pages: items.filter((item) => "url" in item),
    ...more,
  };
}
