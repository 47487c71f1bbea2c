// What agents without a browser look for.
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { messageOf } from "../../../core/errors.ts";
import { plural } from "../../../core/plural.ts";
import { mediaType, withVary } from "../../../edge/headers.ts";
import { discard } from "../../../edge/responses.ts";
import { twinOf } from "../../../site/twins.ts";
import { rawText } from "../../../text/tree.ts";
import { MAX_LIST_BYTES, readList } from "../../indexing/crawl/lists.ts";
import { fetchRobots } from "../../indexing/crawl/robots.ts";
import type { Findings } from "../findings.ts";
import { elementsOf } from "../gather/page.ts";
import type { Evidence } from "./evidence.ts";

/** Lighthouse's threshold. */
const MIN_LLMS_CHARS = 50;
const MAX_SITEMAPS = 3;
const IS_HTML = /^\s*<(!doctype html|html|head|body)\b/i;

/** Under the site's base path first, then at the root. */
export function places({ page, bridge }: Evidence, name: string): URL[] {
  const base = bridge?.folder.origin === page.url.origin ? new URL("..", bridge.folder).pathname : "/";
  return [...new Set([base, "/"])].map((folder) => new URL(page.url.origin + folder + name));
}

/** Undefined too for a host that answers every path with its home page. */
export async function textFile({ clients }: Evidence, url: URL, limit?: number) {
  const { response, bytes } = await clients.file(url, { headers: { accept: "*/*" } }, limit);
  const text = legacyHookDecode(bytes);
  return response.status === 200 && !IS_HTML.test(text) ? { bytes, text } : undefined;
}

export async function checkLlmsTxt(evidence: Evidence, found: Findings): Promise<void> {
  for (const url of places(evidence, "llms.txt")) {
    const { text } = (await textFile(evidence, url)) ?? {};
    if (text === undefined) continue;
    const lacks = [
      !/^[ \t]*#[ \t]+\S/m.test(text) && "a title",
      !/\[[^[\]\n]+\]\([^()\n]/.test(text) && "links",
      text.length < MIN_LLMS_CHARS && "content",
    ].filter(Boolean);
    if (lacks.length > 0) return void found.add("llms-txt-invalid", url.href, `It lacks ${lacks.join(", ")}.`);
    return found.pass(`llms.txt: at ${url.pathname}.`);
  }
  found.add("llms-txt-missing", "/llms.txt", "The site has no llms.txt.");
}

export async function checkMarkdown(evidence: Evidence, found: Findings): Promise<void> {
  const { url } = evidence.page;
  const response = await evidence.clients.fetch(url, { headers: { accept: "text/markdown, text/html;q=0.5" } });
  await discard(response);
  const { headers } = response;
  if (response.ok && mediaType(headers.get("content-type")) === "text/markdown") {
    const vary = headers.get("vary");
    const isKeptApart = withVary(vary, "Accept") === vary || /no-store/i.test(headers.get("cache-control") ?? "");
    if (isKeptApart) return found.pass("Markdown: the page answers Accept: text/markdown.");
    return void found.add("markdown-vary", url.href, "A cache may show the page's Markdown to people.");
  }
  const twin = new URL(url.origin + twinOf(url.pathname));
  const message = "It answers Accept: text/markdown with HTML";
  if (await textFile(evidence, twin)) {
    found.add("markdown-missing", url.href, `${message}, but has Markdown at ${twin.pathname}.`, "note");
  } else found.add("markdown-missing", url.href, `${message}.`);
}

export async function checkSitemap(evidence: Evidence, found: Findings): Promise<void> {
  const { clients, page } = evidence;
  const { sitemaps } = await fetchRobots(clients.of(page.url), false);
  // A copy of the site names its sitemap under the public host.
  const named = sitemaps.slice(0, MAX_SITEMAPS).flatMap((address) => URL.parse(address, page.url.href) ?? []);
  const local = named.map(({ pathname, search }) => new URL(page.url.origin + pathname + search));
  for (const url of [...local, ...places(evidence, "sitemap.xml")]) {
    const file = await textFile(evidence, url, MAX_LIST_BYTES);
    if (!file) continue;
    const { pages, lists } = readList(file.bytes);
    if (pages.length + lists.length === 0) return void found.add("sitemap-invalid", url.href, "It lists no page.");
    const entries = lists.length > 0 ? plural(lists.length, "sitemap") : plural(pages.length, "page");
    return found.pass(`Sitemap: ${url.pathname} lists ${entries}.`);
  }
  const elsewhere = named.find(({ origin }) => origin !== page.url.origin);
  if (elsewhere) return found.pass(`Sitemap: robots.txt names ${elsewhere.href}, which was not read.`);
  found.add("sitemap-missing", local[0]?.pathname ?? "/sitemap.xml", "No sitemap is there.");
}

export function checkJsonLd({ root, page }: Evidence, found: Findings): void {
  const blocks = elementsOf(root, "script").filter(({ attribs }) => mediaType(attribs.type) === "application/ld+json");
  if (blocks.length === 0) return void found.add("json-ld-missing", page.url.href, "The page has no JSON-LD.");
  found.passUnless(`JSON-LD: ${plural(blocks.length, "block")}.`, () => {
    for (const [i, block] of blocks.entries()) {
      try {
        JSON.parse(rawText(block));
      } catch (error) {
        found.add("json-ld-invalid", `JSON-LD block ${i + 1}`, `It is not JSON: ${messageOf(error)}`);
      }
    }
  });
}
