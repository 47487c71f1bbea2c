import { LRUCache } from "lru-cache";
import type { SurveyedSite } from "../../core/pack.ts";
import type { PageDocument } from "../../core/page-document.ts";
import { outlineOf, writeOnce } from "../../core/site-memory.ts";
import { learnEndings } from "./endings.ts";
import { blockFile, CATALOG_FILE, type CatalogEntry, INDEX_VERSION, LISTING, ROOT_FILE, type Root } from "./format.ts";
import { Lexicon } from "./lexicon.ts";
import { standingsOf } from "./links.ts";
import { type PageTokens, tokenisePage } from "./page-tokens.ts";
import { type Passage, passagesOf } from "./passages.ts";
import { Inverter } from "./postings.ts";
import { TextBlocks } from "./text-blocks.ts";
import { commonestLanguages, findTranslations } from "./translations.ts";
import { findOtherVersions } from "./versions.ts";
import { Vocabulary } from "./vocabulary.ts";
import { writeShards } from "./write-shards.ts";

/** More pages than one block of short pages usually holds. */
const RECENT_PAGES = 200;
/** Tokens that wait in memory for the second pass. The rest are fetched again. */
const MAX_HELD_TOKENS = 16e6;

type IndexedSite = Pick<SurveyedSite<unknown>, "pages" | "aliases" | "write" | "deflate" | "memory" | "giveWay">;

/** With the other pages that were looked at, and their digests then. */
type KeptTokens = PageTokens & { others: [path: string, digest?: string][] };

/** Writes the index files. Equal sites give equal files. */
export async function buildIndex(site: IndexedSite): Promise<{ hasVersions?: true }> {
  const { pages, write, deflate } = site;
  const writeJson = (name: string, value: unknown) => write(name, deflate(jsonBytes(value)));
  const lexicon = new Lexicon(site.memory);
  let read: Awaited<ReturnType<typeof readPages>>;
  try {
    read = await readPages(site, lexicon);
  } finally {
    // Remembered tokens mean nothing without it.
    lexicon.save();
  }
  const { used, standings, tokensOf, meanLength, ...counts } = read;
  const inverter = new Inverter(new Vocabulary(lexicon, (token) => used[token] === 1), meanLength);
  for (const page of pages) {
    await site.giveWay?.();
    inverter.add(tokensOf(page));
  }
  lexicon.save(used.reduce((sum, flag) => sum + flag, 0));

  const lists = inverter.finish();
  await site.giveWay?.();
  const { languages, mainPages } = findTranslations(pages);
  const otherVersions = findOtherVersions(pages);
  const root: Root = {
    version: INDEX_VERSION,
    ...counts,
    standings: standings.join(""),
    mainTranslation: mainPages.map((main, page) => main - page),
    ...(otherVersions.length > 0 && { otherVersions }),
    ...(languages.some(Boolean) && { languages: commonestLanguages(languages) }),
    ...writeShards(lists, standings.length, (name, bytes) => write(name, deflate(bytes, "postings"))),
    endings: learnEndings(lists.map(({ term }) => term)),
  };
  writeJson(ROOT_FILE, root);
  writeJson(
    CATALOG_FILE,
    pages.map(({ path, date }, page): CatalogEntry => [path, languages[page] ?? "", date ?? ""]),
  );
  return otherVersions.length > 0 ? { hasVersions: true } : {};
}

const jsonBytes = (value: unknown) => new TextEncoder().encode(JSON.stringify(value));

/** The first pass: it writes the text, and learns which tokens are used and how long passages are. */
async function readPages(site: IndexedSite, lexicon: Lexicon) {
  const { pages, aliases, memory, deflate } = site;
  const outlines = new Map(pages.map((page) => [page.path, { ...outlineOf(site, page), path: page.path, page }]));
  const outlineAt = (path: string) => outlines.get(aliases.get(path) ?? path);
  const keyOf = ({ path }: PageDocument) => `tokens ${lexicon.generation} ${outlines.get(path)?.digest}`;
  const recent = new LRUCache<PageDocument, Passage[]>({
    max: RECENT_PAGES,
    memoMethod: (page) => passagesOf(page, (path) => outlineAt(path)?.page),
  });

  function tokenise(page: PageDocument): PageTokens {
    const kept = memory?.get<KeptTokens>(keyOf(page));
    if (kept?.others.every(([path, digest]) => outlineAt(path)?.digest === digest)) return kept;
    const others: KeptTokens["others"] = [];
    const passages = passagesOf(page, (path) => {
      others.push([path, outlineAt(path)?.digest]);
      return outlineAt(path)?.page;
    });
    recent.set(page, passages);
    const tokens = tokenisePage(page, passages, lexicon);
    memory?.set(keyOf(page), { ...tokens, others });
    return tokens;
  }

  const siteChars = [...outlines.values()].reduce((sum, { length }) => sum + length, 0);
  const blocks = new TextBlocks(
    siteChars,
    (page) => recent.memo(page),
    (block, key, make) => writeOnce(site, blockFile(block), key, () => deflate(jsonBytes(make()))),
  );
  const standingOf = standingsOf([...outlines.values()]);
  const held = new Map<PageDocument, PageTokens>();
  const [standings, passagesPerPage]: [number[], number[]] = [[], []];
  let used = new Uint8Array(0);
  let [totalLength, totalTokens] = [0, 0];
  for (const { page, digest } of outlines.values()) {
    await site.giveWay?.();
    const { shapes, tokens } = tokenise(page);
    totalTokens += tokens.length;
    // Without their ids, which are slices that would keep the page's text alive.
    if (!memory || totalTokens <= MAX_HELD_TOKENS)
      held.set(page, { shapes: shapes.map((shape) => ({ ...shape, ids: [] })), tokens });
    if (used.length < lexicon.entries.length) {
      const grown = new Uint8Array(2 * lexicon.entries.length);
      grown.set(used);
      used = grown;
    }
    for (let i = 0; i < tokens.length; i++) used[tokens[i] ?? 0] = 1;
    for (const { isListing, ids, length } of shapes) {
      standings.push(isListing ? LISTING : standingOf(page.path, ids));
      totalLength += length;
    }
    passagesPerPage.push(shapes.length);
    blocks.add(page, digest, shapes);
  }
  blocks.end();
  const tokensOf = (page: PageDocument) => {
    const tokens = held.get(page) ?? tokenise(page);
    held.delete(page);
    return tokens;
  };
  const { passagesPerBlock } = blocks;
  return { passagesPerPage, passagesPerBlock, standings, used, tokensOf, meanLength: totalLength / standings.length };
}
