import type { PageDocument } from "../../core/page-document.ts";
import { isWrittenIn, LANGUAGE_SAMPLE_CHARS } from "../language.ts";

/** `/de/`, `.de.html`, `_de.html` or `?lang=de`, with or without a region or script. */
const LANGUAGE_MARK =
  /(?:\/(?=[^/]+\/)|[._](?=[^/]+\.\w+$)|(?<=\.html?)\.|[?&](?:lang|language|locale|hl)=)([a-z]{2}(?:[-_](?:[a-z]{2}|han[st]))?)(?=$|[/.&])/gi;
let languageNames: Intl.DisplayNames | undefined;

export interface Translations {
  /** By page: its declared language, else the one that its path names beside its translations, else "". */
  languages: string[];
  /** By page: the page that stands for it and its translations. */
  mainPages: number[];
}

const languageTag = (tag: string) => tag.toLowerCase().replace("_", "-");

/** The language that an address seems to name, and the address without it. */
export function languageMarkIn(path: string): { tag: string; rest: string; isFolder: boolean } | undefined {
  languageNames ??= new Intl.DisplayNames("en", { type: "language", fallback: "none" });
  const mark = [...path.matchAll(LANGUAGE_MARK)].find(([, tag = ""]) => languageNames?.of(tag.slice(0, 2)));
  if (!mark) return undefined;
  const rest = path.slice(0, mark.index) + path.slice(mark.index + mark[0].length);
  return { tag: languageTag(mark[1] ?? ""), rest, isFolder: /^\/..$/.test(mark[0]) };
}

/** `/hr/` and `/it/` may be departments. Where their pages declare no language, their text must show one. */
function foldersOfNoLanguage(pages: PageDocument[]): Set<string> {
  const samples = new Map<string, string>();
  let isMultilingual = false;
  for (const page of pages) {
    const mark = languageMarkIn(page.path);
    if (!mark?.isFolder) continue;
    const sample = samples.get(mark.tag) ?? "";
    if (page.lang) isMultilingual ||= languageTag(page.lang).startsWith(mark.tag);
    else if (sample.length < LANGUAGE_SAMPLE_CHARS) samples.set(mark.tag, `${sample} ${page.markdown}`);
  }
  const verdicts = [...samples].map(([tag, sample]) => ({ tag, fits: isWrittenIn(tag, sample) }));
  isMultilingual ||= verdicts.some(({ fits }) => fits);
  return new Set(verdicts.flatMap(({ tag, fits }) => ((fits ?? isMultilingual) ? [] : tag)));
}

/** Pages are translations of each other when their paths differ only by a language mark, and so do their languages. */
export function findTranslations(pages: PageDocument[]): Translations {
  const plainFolders = foldersOfNoLanguage(pages);
  const marked = pages.map(({ path, lang = "" }, page) => {
    const found = languageMarkIn(path);
    const mark = !lang && found?.isFolder && plainFolders.has(found.tag) ? undefined : found;
    return { page, key: mark?.rest ?? path, declared: languageTag(lang), inPath: mark?.tag ?? "" };
  });
  const groups = new Map<string, typeof marked>();
  for (const entry of marked) groups.set(entry.key, [...(groups.get(entry.key) ?? []), entry]);

  const languages = marked.map(({ key, declared, inPath }) => declared || (groups.get(key)?.[1] ? inPath : ""));
  const pageCounts = new Map<string | undefined, number>();
  for (const language of languages) pageCounts.set(language, (pageCounts.get(language) ?? 0) + 1);
  // The unmarked page is the original; failing that, the one in the site's most used language.
  const standing = ({ page, inPath }: (typeof marked)[number]) =>
    inPath ? (pageCounts.get(languages[page]) ?? 0) : Infinity;

  const mainPages = marked.map(({ key, page }) => {
    const group = groups.get(key) ?? [];
    const languageCount = new Set(group.map((entry) => languages[entry.page])).size;
    return languageCount > 1 ? group.reduce((a, b) => (standing(b) > standing(a) ? b : a)).page : page;
  });
  return { languages, mainPages };
}

const MAX_NAMED_LANGUAGES = 5;

export function commonestLanguages(languages: string[]): string[] {
  const counts = new Map<string, number>();
  for (const language of languages) if (language) counts.set(language, (counts.get(language) ?? 0) + 1);
  return [...counts]
    .sort((a, b) => b[1] - a[1])
    .slice(0, MAX_NAMED_LANGUAGES)
    .map(([language]) => language);
}
