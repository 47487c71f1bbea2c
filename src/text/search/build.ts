import type { SurveyedSite } from "../../core/pack.ts";
import type { PageDocument } from "../../core/page-document.ts";
import { decodePath } from "../../core/paths.ts";
import { learnEndings } from "./endings.ts";
import {
  blockFile,
  CATALOG_FILE,
  type CatalogEntry,
  INDEX_VERSION,
  LISTING,
  ROOT_FILE,
  type Root,
  type StoredPassage,
} from "./format.ts";
import { standingsOf } from "./links.ts";
import { passagesOf } from "./passages.ts";
import { Inverter } from "./postings.ts";
import { findTranslations } from "./translations.ts";
import { writeShards } from "./write-shards.ts";

/** Characters of text in one file. Past the number of blocks, they grow instead. */
const BLOCK_CHARS = 10_000;
const MAX_BLOCKS = 4000;
const MAX_TITLE_CHARS = 160;

type IndexedSite = Pick<SurveyedSite<unknown>, "pages" | "aliases" | "write" | "deflate">;

/** Writes the index files. Equal sites give equal files. */
export function buildIndex({ pages, aliases, write, deflate }: IndexedSite): void {
  const writeBytes = (name: string, bytes: Uint8Array) => write(name, deflate(bytes));
  const writeJson = (name: string, value: unknown) => writeBytes(name, new TextEncoder().encode(JSON.stringify(value)));
  const byPath = new Map(pages.map((page) => [page.path, page]));
  const pageAt = (path: string) => byPath.get(aliases.get(path) ?? path);
  const blockChars = Math.max(BLOCK_CHARS, pages.reduce((sum, page) => sum + page.markdown.length, 0) / MAX_BLOCKS);

  const standingOf = standingsOf(pages);
  const standings: number[] = [];
  const inverter = new Inverter();
  const passagesPerPage: number[] = [];
  const passagesPerBlock: number[] = [];
  let block: StoredPassage[] = [];
  let chars = 0;
  const endBlock = () => {
    writeJson(blockFile(passagesPerBlock.length), block);
    passagesPerBlock.push(block.length);
    [block, chars] = [[], 0];
  };

  for (const page of pages) {
    const passages = passagesOf(page, pageAt);
    passagesPerPage.push(passages.length);
    for (const [n, passage] of passages.entries()) {
      // What the page says about itself belongs to its first passage: /pricing/ is found as "pricing".
      inverter.add(n > 0 ? passage : { ...passage, trail: [...passage.trail, page.description ?? "", slugOf(page)] });
      const { section, text } = passage;
      standings.push(passage.isListing ? LISTING : standingOf(page, section));
      block.push({
        path: page.path,
        title: clip(page.title),
        date: page.date,
        anchor: section?.anchor,
        section: section && clip(section.title),
        isTable: passage.isTable || undefined,
        text: text || clip(page.description ?? ""),
      });
      chars += text.length + passage.heading.length;
      if (chars >= blockChars) endBlock();
    }
  }
  if (block.length > 0) endBlock();

  const lists = inverter.finish();
  const { languages, mainPages } = findTranslations(pages);
  const root: Root = {
    version: INDEX_VERSION,
    passagesPerPage,
    passagesPerBlock,
    standings: standings.join(""),
    mainTranslation: mainPages.map((main, page) => main - page),
    ...writeShards(lists, standings.length, writeBytes),
    endings: learnEndings(lists.map(({ term }) => term)),
  };
  writeJson(ROOT_FILE, root);
  writeJson(
    CATALOG_FILE,
    pages.map(({ path, date }, page): CatalogEntry => [path, languages[page] ?? "", date ?? ""]),
  );
}

function clip(text: string): string {
  return text.length > MAX_TITLE_CHARS ? `${text.slice(0, MAX_TITLE_CHARS).replace(/[\ud800-\udbff]$/, "")}…` : text;
}

function slugOf({ path }: PageDocument): string {
  const name = decodePath(path).replace(/(?:\/index)?(?:\.\w+)*\/?$/, "");
  return name.slice(name.search(/[^/=]*$/)).replace(/-/g, " ");
}
