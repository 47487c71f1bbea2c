import type { ContentSelectors } from "../../core/page-document.ts";
import { parseHtml } from "../../text/html.ts";
import { estimateTokens, renderMarkdownDocument } from "../../text/markdown-document.ts";
import { convertPage } from "../../text/page.ts";
import type { Template } from "../../text/template.ts";

/** Plain data, so that it can cross to a worker thread. */
export interface MarkdownJob {
  html: Uint8Array;
  contentType: string;
  url: string;
  template?: Template;
  selectors: ContentSelectors;
}

export interface MarkdownResult {
  /** UTF-8. */
  body: Uint8Array<ArrayBuffer>;
  tokens: number;
}

export function toMarkdownResult(markdown: string): MarkdownResult {
  return { body: new TextEncoder().encode(markdown) as Uint8Array<ArrayBuffer>, tokens: estimateTokens(markdown) };
}

export function convertToMarkdown({ html, contentType, url, template, selectors }: MarkdownJob): MarkdownResult {
  const page = convertPage(parseHtml(html, contentType), new URL(url), { template, selectors, absoluteLinks: true });
  return toMarkdownResult(renderMarkdownDocument(page));
}
