import { refuseAction, resolveOnSite } from "../../core/access.ts";
import { isFailure, isToolError, ToolError } from "../../core/errors.ts";
import type { PageContext, PageHandler } from "../../core/page-pack.ts";
import { convert, documentOf, snapshotIfReady } from "../../dom/convert.ts";
import { fetchPage, readsAsVisitor } from "../../dom/fetch-page.ts";
import { isSamePage, routeOf } from "../../site/addresses.ts";
import { readingsOf } from "../../site/twins.ts";
import { readLiveDom } from "../../text/live-dom/read.ts";
import { articleOf } from "./article.ts";
import { excerptOf, findSection, type ReadInput, sectionAskedFor } from "./excerpt.ts";
import type { ContentSettings } from "./settings.ts";

type Context = PageContext<ContentSettings>;

const readOpenPage = (context: Context) => convert(readLiveDom(document), new URL(location.href), context);

async function readAt(url: URL, input: ReadInput, context: Context): Promise<unknown> {
  const wanted = { section: sectionAskedFor(input, url), cursor: input.cursor };
  const snapshot = await snapshotIfReady(context);
  // An indexed page that only looks like an action is read from the snapshot, which sends the site no request.
  if (snapshot && context.access.isAction(url)) return context.callAnywhere(input);
  refuseAction(url, context.access);

  if (isSamePage(url, location) && routeOf(url) === routeOf(location)) {
    const page = await readOpenPage(context);
    // The page's scripts may have hidden or renamed a section that search knows from the HTML.
    const isElsewhere = snapshot && wanted.section !== undefined && !findSection(page, wanted.section);
    if (!isElsewhere) return excerptOf(page, wanted, context);
  } else if (routeOf(url)) {
    throw new ToolError("invalid_input", "A route after # exists only while it is open. Open it, then read it.");
  }

  const needsFetch = /\.(txt|md)$/.test(url.pathname) || readsAsVisitor(url, context);
  if (snapshot?.meta.rendered && !needsFetch) return context.callAnywhere(input);

  const fetched = await fetchPage(url, context);
  const page = await documentOf(fetched, context);
  if (page.markdown.trim()) return excerptOf(page, { ...wanted, note: fetched.note }, context);
  // The snapshot knows where a page that only forwards with `<meta refresh>` leads.
  const stored = snapshot && (await context.callAnywhere(input));
  const note = "This page has no text until its scripts run. Open it in this tab and read it there.";
  return stored && !isFailure(stored) ? stored : excerptOf(page, { note }, context);
}

async function readPage(input: ReadInput, context: Context): Promise<unknown> {
  const readings = readingsOf(resolveOnSite(input.path, context)).map((url) => resolveOnSite(url.href, context));
  let missing: unknown;
  for (const url of readings) {
    try {
      return await readAt(url, input, context);
    } catch (error) {
      if (!isToolError(error) || error.code !== "not_found") throw error;
      missing ??= error;
    }
  }
  throw missing;
}

async function readArticle({ cursor }: { cursor?: string }, context: Context) {
  refuseAction(resolveOnSite(location.href, context), context.access);
  return articleOf(await readOpenPage(context), cursor, context);
}

export const handlers: Record<string, PageHandler<ContentSettings>> = {
  read_markdown_page: readPage,
  get_current_article: readArticle,
};
