import { isToolError } from "../../core/errors.ts";
import { parseJson, TEMPLATE_FILE } from "../../core/snapshot.ts";
import { readLimited } from "../../core/streams.ts";
import { findStoredPage } from "../../site/stored-pages.ts";
import { MAX_HTML_BYTES } from "../../text/html.ts";
import { estimateTokens, withoutMetadata } from "../../text/markdown-document.ts";
import type { Template } from "../../text/template.ts";
import { BYTE_HEADERS, GENERATED_HEADER, isDownload, isHtmlType, withVary } from "../headers.ts";
import type { Visit } from "../host.ts";
import { discard, errorResponse, sharedBody } from "../responses.ts";
import { isCatchAll } from "./catch-all.ts";
import { convertToMarkdown, type MarkdownResult } from "./convert.ts";
import { addIndexingHints } from "./indexing-hints.ts";

const STATUSES: Record<string, number> = { too_large: 406, not_found: 404, not_allowed: 403 };

/** Some CDNs obey these over Cache-Control. */
const SHARED_CACHE_HEADERS = [
  "cdn-cache-control",
  "cloudflare-cdn-cache-control",
  "surrogate-control",
  "x-accel-expires",
  "expires",
];

/** Asks the origin for the whole page, as this visitor. */
export function askSiteFor({ request, next }: Visit, url: URL, accept: string): Response | Promise<Response> {
  const headers = new Headers(request.headers);
  for (const name of ["if-none-match", "if-modified-since", "if-range", "range"]) headers.delete(name);
  headers.set("accept", accept);
  headers.set("accept-encoding", "identity");
  return next(new Request(url, { headers, redirect: "manual", signal: request.signal }));
}

export function isConvertible({ status, headers }: Response): boolean {
  return status === 200 && isHtmlType(headers.get("content-type")) && !isDownload(headers.get("content-disposition"));
}

/** Turns the origin's page into Markdown. Only a twin address is `cacheable`: some CDNs ignore Vary. */
export async function markdownResponse(visit: Visit, url: URL, page: Response, cacheable: boolean): Promise<Response> {
  const encoding = page.headers.get("content-encoding") ?? "identity";
  const body = page.body && visit.host.decode(page.body, encoding);
  if (page.body && !body) {
    await discard(page);
    return errorResponse(
      502,
      "unavailable",
      `The site sent this page in an encoding that cannot be read: ${encoding}.`,
    );
  }
  try {
    const html = await readLimited(body ?? null, MAX_HTML_BYTES);
    const originalTokens = estimateTokens(html);
    const result = await convert(visit, url, html, page.headers.get("content-type") ?? "");
    if (await isCatchAll(visit, url, () => textOf(result), readText))
      return errorResponse(404, "not_found", "The site has no such page: any made-up address gets the same answer.");
    const headers = markdownHeaders(visit, page.headers, cacheable);
    headers.set("content-length", `${result.body.length}`);
    headers.set("x-markdown-tokens", `${result.tokens}`);
    headers.set("x-original-tokens", `${originalTokens}`);
    addIndexingHints(headers, result.hints, cacheable ? visit.origin + url.pathname + url.search : undefined);
    return new Response(sharedBody(result.body), { headers });
  } catch (error) {
    if (!isToolError(error)) throw error;
    return errorResponse(STATUSES[error.code] ?? 503, error.code, `${error.message} The page is still served as HTML.`);
  }
}

/** Without the front matter and the JSON-LD, which may quote the address in other ways. */
const textOf = ({ body }: MarkdownResult) => withoutMetadata(new TextDecoder().decode(body));

async function readText(visit: Visit, url: URL, page: Response): Promise<string | undefined> {
  const encoding = page.headers.get("content-encoding") ?? "identity";
  const body = isConvertible(page) && page.body && visit.host.decode(page.body, encoding);
  if (!body) return undefined;
  const html = await readLimited(body, MAX_HTML_BYTES);
  return textOf(await convert(visit, url, html, page.headers.get("content-type") ?? ""));
}

async function convert(
  { snapshot, plan, host, origin }: Visit,
  url: URL,
  html: Uint8Array,
  contentType: string,
): Promise<MarkdownResult> {
  const rendered = snapshot?.meta.rendered ? await findStoredPage(snapshot, url) : undefined;
  const template = await snapshot?.load(TEMPLATE_FILE, parseJson<Template>);
  const { main, remove } = plan.config.markdown;
  const address = origin + url.pathname + url.search;
  const keepsNoSnippet = !plan.config.crawl.obeyNoindex;
  const job = { html, contentType, url: address, template, rendered, selectors: { main, remove }, keepsNoSnippet };
  return host.convert ? host.convert(job) : convertToMarkdown(job);
}

function markdownHeaders({ request, plan }: Visit, origin: Headers, cacheable: boolean): Headers {
  const headers = new Headers(origin);
  for (const name of [
    ...BYTE_HEADERS,
    "etag",
    "last-modified",
    "content-encoding",
    "content-range",
    "transfer-encoding",
  ]) {
    headers.delete(name);
  }
  headers.set("content-type", "text/markdown; charset=utf-8");
  headers.set("x-content-type-options", "nosniff");
  headers.set(GENERATED_HEADER, "generated");
  headers.set("vary", withVary(origin.get("vary"), "Accept"));
  headers.append("link", `<${plan.base}llms.txt>; rel="describedby"`);
  const { contentSignal } = plan.config.markdown;
  if (contentSignal && !origin.has("content-signal")) headers.set("content-signal", contentSignal);

  // Many origins personalise a page without saying so in Vary or Cache-Control.
  const isPersonal = request.headers.has("cookie") || request.headers.has("authorization") || origin.has("set-cookie");
  if (isPersonal || !cacheable) {
    const noStore = isPersonal || /no-store/i.test(origin.get("cache-control") ?? "");
    headers.set("cache-control", noStore ? "private, no-store" : "private, no-cache");
    for (const name of SHARED_CACHE_HEADERS) headers.delete(name);
  }
  return headers;
}
