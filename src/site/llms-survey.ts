import { concat } from "../core/bytes.ts";
import type { SurveyedSite } from "../core/pack.ts";
import type { PageDocument } from "../core/page-document.ts";
import { decodePath } from "../core/paths.ts";
import { shortTitle } from "../core/shorten.ts";
import { oncePerCrawl, outlineOf } from "../core/site-memory.ts";
import { addressOf, stemOf } from "./addresses.ts";
import { escapeInline, type LlmsGroup, type LlmsSource, llmsHeader } from "./llms.ts";
import { splitIntoSections } from "./site-map.ts";
import { isHtml, isText, readText } from "./text-files.ts";

export const MAX_LLMS_LINKS = 60;
const MAX_LLMS_SECTIONS = 15;
/** A Worker's assets may take 25 MiB each. */
export const MAX_FULL_TEXT_BYTES = 20 * 2 ** 20;
const MAX_OWN_REDIRECTS = 3;
/** A query counts as this many folders: it is often a filter of a page that is listed anyway. */
const QUERY_DEPTH = 100;
/** An entry's own lines, besides its path and title. */
const MIN_ENTRY_BYTES = 16;

type Site = SurveyedSite<unknown>;

/** Plain addresses before those with a query; front pages of folders first; then the most linked; then the newest. */
export function byImportance(site: Site): PageDocument[] {
  const inbound = new Map<string, number>();
  for (const page of site.pages) {
    const targets = outlineOf(site, page).links.replace(/#.*/g, "").split("\n");
    for (const path of new Set(targets)) inbound.set(path, (inbound.get(path) ?? 0) + 1);
  }
  return site.pages
    .map((page) => {
      const { pathname, search } = addressOf(page.path);
      const depth = stemOf({ pathname, search: "" }).split("/").length + (search ? QUERY_DEPTH : 0);
      return { page, depth, links: inbound.get(page.path) ?? 0, date: page.date ?? "" };
    })
    .sort((a, b) => a.depth - b.depth || b.links - a.links || Number(b.date > a.date) - Number(b.date < a.date))
    .map(({ page }) => page);
}

async function ownLlmsText(site: Site): Promise<string | undefined> {
  let path = `${site.base}llms.txt`;
  for (let hops = 0; hops <= MAX_OWN_REDIRECTS && path.endsWith("/llms.txt"); hops++) {
    const response = await site.fetch(path);
    if (response.status === 200 && isText(response)) {
      const text = await readText(response);
      // Some hosts answer every unknown path with their home page.
      return text.trim() && !isHtml(text) ? text : undefined;
    }
    await response.body?.cancel();
    const location = response.headers.get("location");
    if (!location) break;
    path = new URL(location, `http://site${path}`).pathname;
  }
  return undefined;
}

function groupPages(ranked: PageDocument[]): LlmsGroup[] {
  const { sections } = splitIntoSections(ranked);
  const named = sections.sort((a, b) => b.pages.length - a.pages.length).slice(0, MAX_LLMS_SECTIONS);
  const inSections = new Set(named.flatMap(({ pages }) => pages));
  const titles = named.map(({ title }) => title);
  const groups = [
    { heading: "Pages", pages: ranked.filter((page) => !inSections.has(page)) },
    ...named.map(({ prefix, title, pages }) => ({
      heading: title && titles.indexOf(title) === titles.lastIndexOf(title) ? title : decodePath(prefix),
      pages,
    })),
  ].filter(({ pages }) => pages.length > 0);

  // Every group gets a link; beyond that, larger groups get more, but less than their share.
  const chosen = new Set(
    groups
      .flatMap(({ pages }) => pages.map((page, rank) => ({ page, turn: rank / Math.sqrt(pages.length) })))
      .sort((a, b) => a.turn - b.turn)
      .slice(0, MAX_LLMS_LINKS)
      .map(({ page }) => page),
  );
  const descriptions = [...chosen].map(({ description }) => description);
  const isOwn = (description?: string) => descriptions.indexOf(description) === descriptions.lastIndexOf(description);
  return groups.map(({ heading, pages }) => ({
    heading,
    count: pages.length,
    pages: pages
      .filter((page) => chosen.has(page))
      .map(({ path, title, description }) => ({ path, title, ...(isOwn(description) && { description }) })),
  }));
}

export async function llmsSource(site: Site, ranked: PageDocument[]): Promise<LlmsSource> {
  // A file that cannot be fetched must not cost the site its index.
  const own = await oncePerCrawl(site, "own llms.txt", () => ownLlmsText(site).catch(() => undefined));
  return own === undefined ? { groups: groupPages(ranked) } : { own };
}

function fullTextEntry({ title, path, markdown }: PageDocument): string {
  const heading = markdown.startsWith("# ") ? "" : `# ${escapeInline(shortTitle(title))}\n\n`;
  return `\n\n---\n\nSource: ${path}\n\n${heading}${markdown.trimEnd()}`;
}

/** Every page's Markdown in one file. Past the limit the least important pages are left out, and the file says so. */
export function fullText(site: Site, ranked: PageDocument[]): Uint8Array {
  const encoder = new TextEncoder();
  const kept = new Map<PageDocument, Uint8Array>();
  // The header is far shorter than this.
  let room = MAX_FULL_TEXT_BYTES - 8192;
  for (const page of ranked) {
    // Once the file is full, the rest need not be read.
    if (outlineOf(site, page).length + MIN_ENTRY_BYTES > room) continue;
    const entry = encoder.encode(fullTextEntry(page));
    if (entry.length > room) continue;
    room -= entry.length;
    kept.set(page, entry);
  }
  const cut = ranked.length - kept.size;
  const notice =
    `This file is limited to ${MAX_FULL_TEXT_BYTES / 2 ** 20} MiB, so ${cut} of the site's ${ranked.length} pages ` +
    "are left out: the deepest and least linked. Each page is also served as Markdown, at its address plus `.md`.";
  const header = [...llmsHeader(site), ...(cut > 0 ? [notice] : [])].join("\n\n");
  const entries = site.pages.flatMap((page) => kept.get(page) ?? []);
  return concat([encoder.encode(header), ...entries, encoder.encode("\n")]);
}
