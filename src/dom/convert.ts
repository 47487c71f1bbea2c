import type { Document } from "domhandler";
import { ToolError } from "../core/errors.ts";
import type { PageDocument } from "../core/page-document.ts";
import { shorten } from "../core/shorten.ts";
import { parseJson, TEMPLATE_FILE } from "../core/snapshot.ts";
import { readLimited } from "../core/streams.ts";
import type { CallContext } from "../core/tool.ts";
import { markdownDocument, textDocument } from "../site/text-document.ts";
import { isText, mediaTypeOf, readText } from "../site/text-files.ts";
import { convertPage } from "../text/page.ts";
import type { Template } from "../text/template.ts";
import type { Fetched } from "./fetch-page.ts";

/** Reading works before the site is indexed, only with no template. */
export const snapshotIfReady = (context: CallContext) => context.snapshot().catch(() => undefined);

/** `main` overrides the selector of the main content. */
export async function convert(root: Document, url: URL, context: CallContext, main?: string): Promise<PageDocument> {
  const snapshot = await snapshotIfReady(context);
  const template = await snapshot?.load(TEMPLATE_FILE, parseJson<Template>).catch(() => undefined);
  return convertPage(root, url, { template, selectors: { ...snapshot?.meta.selectors, ...(main && { main }) } });
}

export async function documentOf(
  { response, url }: Fetched,
  context: CallContext,
  main?: string,
): Promise<PageDocument> {
  const type = mediaTypeOf(response);
  if (isText(response)) {
    const isMarkdown = type !== "text/plain" || url.pathname.endsWith(".md");
    return (isMarkdown ? markdownDocument : textDocument)(await readText(response), url);
  }
  if (type !== "text/html" && type !== "application/xhtml+xml") {
    await response.body?.cancel();
    const kind = shorten(type, 80) || "a file of unknown type";
    throw new ToolError(
      "invalid_input",
      `This is ${kind}, not a page. Only HTML, Markdown and plain text can be read.`,
    );
  }
  const { MAX_HTML_BYTES, parseHtml } = await import("../text/html.ts");
  const bytes = await readLimited(response.body, MAX_HTML_BYTES);
  return convert(parseHtml(bytes, response.headers.get("content-type") ?? undefined), url, context, main);
}
