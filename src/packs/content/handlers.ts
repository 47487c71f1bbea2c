import { refuseAction, resolveOnSite } from "../../core/access.ts";
import { ToolError } from "../../core/errors.ts";
import type { PageDocument } from "../../core/page-document.ts";
import { jsonLength, pageText } from "../../core/paging.ts";
import type { CallContext, Handlers } from "../../core/tool.ts";
import { addressOf } from "../../site/addresses.ts";
import { llmsText } from "../../site/llms.ts";
import { pageNotFound } from "../../site/not-found.ts";
import { listSitePages } from "../../site/site-map.ts";
import { findStoredPage } from "../../site/stored-pages.ts";
import { markdownDocument } from "../../site/text-document.ts";
import { readingsOf } from "../../site/twins.ts";
import { excerptOf, type ReadInput, sectionAskedFor } from "./excerpt.ts";

async function wholeOf(stored: PageDocument, { origin, readWholePage }: CallContext): Promise<PageDocument> {
  if (!readWholePage) throw new ToolError("unavailable", "Only the main content is at hand here. Leave out wholePage.");
  const { markdown, sections } = markdownDocument(await readWholePage(stored.path), new URL(origin + stored.path));
  return { ...stored, markdown, sections, leftOut: undefined };
}

async function readStoredPage(input: ReadInput, context: CallContext) {
  if (input.asVisitor) {
    throw new ToolError("not_allowed", "A server reads public pages only. asVisitor works in the visitor's browser.");
  }
  const url = resolveOnSite(input.path, context);
  const snapshot = await context.snapshot();
  for (const reading of readingsOf(url)) {
    const page = await findStoredPage(snapshot, reading);
    // The owner may have excluded the page since it was indexed.
    if (page && !context.access.isExcluded(addressOf(page.path))) {
      const text = input.wholePage ? await wholeOf(page, context) : page;
      const asOf = input.wholePage ? undefined : context.indexedAt;
      const hint = context.readWholePage ? undefined : "For all of it, open its url.";
      return excerptOf(text, { section: sectionAskedFor(input, url), cursor: input.cursor, asOf, hint }, context);
    }
  }
  refuseAction(url, context.access);
  throw pageNotFound("No indexed page has this path.");
}

async function readLlmsText({ cursor }: { cursor?: string }, context: CallContext) {
  const text = await llmsText(await context.snapshot(), context);
  return pageText(text, cursor, context.maxChars - jsonLength({ text: "" }));
}

export const handlers: Handlers = {
  read_markdown_page: readStoredPage,
  read_llms_txt: readLlmsText,
  list_site_pages: listSitePages,
};
