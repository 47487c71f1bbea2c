import type { Element } from "domhandler";
import { parseUrl } from "../emit/links.ts";
import { parseJsonLd } from "../structured/json-ld.ts";
import { oneLine, rawText } from "../tree.ts";
import { publishedDate } from "./date.ts";
import type { MainContent } from "./main-content.ts";

export interface Metadata {
  /** The titles that the page declares, best first, site name and all. */
  titles: string[];
  siteNames: string[];
  description?: string;
  image?: string;
  lang?: string;
  /** Whether its `hreflang` links name it as the version for any other language. */
  isDefaultLanguage?: boolean;
  hyphenated?: string[];
  date?: string;
  jsonLd: string[];
  /** The `href` of `<base>`. */
  base?: string;
  /** Whether the page loads a script that typesets TeX found in its text. */
  typesetsTex: boolean;
  /** Whether the page says that it was not found, having begun to stream with status 200. */
  isNotFound?: boolean;
}

const LANGUAGES = "ar|bg|cs|da|de|el|en|es|fa|fi|fr|he|hi|hu|it|ja|ko|nl|pl|pt|ro|ru|sk|sv|th|tr|uk|vi|zh";
const LANGUAGE_TAG = `((?:${LANGUAGES})(?:[_-](?:[a-z]{2}|han[st]))?)`;
/** Not a bare folder, since `/it/` may be a department. */
const LANGUAGE_IN_PATH = RegExp(
  `\\.${LANGUAGE_TAG}\\.x?html?$|\\.html\\.${LANGUAGE_TAG}$|^/(?!../)${LANGUAGE_TAG}/`,
  "i",
);

export function readMetadata(content: MainContent, url: URL): Metadata {
  const named = (tag: string) => content.described.filter(({ name }) => name === tag);
  const meta = new Map<string, string>();
  for (const { attribs } of named("meta")) {
    const name = (attribs.name ?? attribs.property ?? attribs["http-equiv"])?.toLowerCase();
    const value = oneLine(attribs.content ?? "");
    if (name && value && !meta.has(name)) meta.set(name, value);
  }
  const scripts = named("script");
  const data = scripts.flatMap(parseJsonLd);
  const html = named("html")[0]?.attribs;
  const textOf = (element: Element | undefined) =>
    element && oneLine(element.children.map((child) => rawText(child)).join(""));
  const alternates = named("link").filter(({ attribs }) => parseUrl(attribs.href, url)?.pathname === url.pathname);
  const ownLanguages = alternates.map(({ attribs }) => attribs.hreflang);
  const lang =
    html?.lang ||
    html?.["xml:lang"] ||
    meta.get("content-language") ||
    meta.get("og:locale") ||
    ownLanguages.find(languageTag);
  const hyphenated = hyphenatedWords(content.texts);

  return {
    titles: [meta.get("title"), meta.get("og:title"), textOf(named("title")[0])].flatMap((title) => title || []),
    siteNames: [meta.get("og:site_name"), meta.get("application-name"), textOf(content.logo)].flatMap(
      (name) => name || [],
    ),
    description: meta.get("description") ?? meta.get("og:description"),
    image: meta.get("og:image"),
    lang: languageTag(lang) ?? languageTag(LANGUAGE_IN_PATH.exec(url.pathname)?.slice(1).find(Boolean)),
    ...(ownLanguages.includes("x-default") && { isDefaultLanguage: true }),
    ...(hyphenated.length > 0 && { hyphenated }),
    date: publishedDate(content, meta, data, url),
    jsonLd: data.map(({ line }) => line),
    base: named("base").find(({ attribs }) => attribs.href)?.attribs.href,
    typesetsTex: scripts.some(({ attribs }) => /mathjax|katex/i.test(attribs.src ?? "")),
    ...(saysNotFound(content.described) && { isNotFound: true }),
  };
}

const MAX_HYPHENATED = 1000;

function hyphenatedWords(texts: string[]): string[] {
  const words = texts.flatMap((text) => (text.includes("\u00ad") ? text.split(/[^\p{L}\p{M}\u00ad]+/u) : []));
  return [...new Set(words.filter((word) => word.includes("\u00ad")))].slice(0, MAX_HYPHENATED);
}

/** How Next.js reports `notFound()` to the browser once the status has been sent. */
const NEXT_NOT_FOUND = "(?:NEXT_NOT_FOUND|NEXT_HTTP_ERROR_FALLBACK;404)";
const NEXT_DIGEST = RegExp(`^${NEXT_NOT_FOUND}$`);
const NEXT_LATE_ERROR = RegExp(`\\$RX\\("[^"]{1,40}","${NEXT_NOT_FOUND}"`);

const saysNotFound = (described: Element[]) =>
  described.some(
    (element) =>
      (element.attribs.name === "next-error" && element.attribs.content === "not-found") ||
      NEXT_DIGEST.test(element.attribs["data-dgst"] ?? "") ||
      (element.name === "script" && !element.attribs.type && NEXT_LATE_ERROR.test(rawText(element))),
  );

const languageTag = (text: string | undefined) =>
  text?.match(/^\s*([a-z]{2,3}(?:[_-][a-z\d]{1,8})*)(?![a-z])/i)?.[1]?.replaceAll("_", "-");
