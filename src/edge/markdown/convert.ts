import { ToolError } from "../../core/errors.ts";
import type { ContentSelectors, PageDocument } from "../../core/page-document.ts";
import { dropReserved } from "../../text/content/reserved.ts";
import { parseHtml } from "../../text/html.ts";
import { estimateTokens, renderMarkdownDocument } from "../../text/markdown-document.ts";
import { convertPage } from "../../text/page.ts";
import type { Template } from "../../text/template.ts";
import { type IndexingHints, indexingHintsOf } from "./indexing-hints.ts";

/** Plain data, so that it can cross to a worker thread. */
export interface MarkdownJob {
  html: Uint8Array;
  contentType: string;
  url: string;
  template?: Template;
  selectors: ContentSelectors;
  /** The page as a browser rendered it for the index. The HTML then gives only the hints. */
  rendered?: PageDocument;
  /** For a tool: all the page's text, with no front matter and with links as the snapshot has them. */
  wholePage?: boolean;
  keepsNoSnippet?: boolean;
}

export interface MarkdownResult {
  /** UTF-8. */
  body: Uint8Array<ArrayBuffer>;
  tokens: number;
  hints: IndexingHints;
}

export function convertToMarkdown({ html, contentType, url, rendered, ...options }: MarkdownJob): MarkdownResult {
  const root = parseHtml(html, contentType);
  if (!rendered && !dropReserved(root, new URL(url), options))
    throw new ToolError("not_allowed", "This page is marked as paid, so its text is not passed on.");
  const page = rendered ?? convertPage(root, new URL(url), { ...options, absoluteLinks: !options.wholePage });
  const markdown = options.wholePage ? page.markdown : renderMarkdownDocument(page);
  const body = new TextEncoder().encode(markdown) as Uint8Array<ArrayBuffer>;
  return { body, tokens: estimateTokens(body), hints: indexingHintsOf(root, new URL(url)) };
}
