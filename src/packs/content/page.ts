import { refuseAction, resolveOnSite } from "../../core/access.ts";
import { isToolError, ToolError } from "../../core/errors.ts";
import { isObject } from "../../core/json.ts";
import type { PageContext, PageHandler } from "../../core/page-pack.ts";
import { convert, documentOf, snapshotIfReady, WHOLE_PAGE } from "../../dom/convert.ts";
import { type Drawn, whenDrawn } from "../../dom/drawn.ts";
import { fetchPage, readsAsVisitor } from "../../dom/fetch-page.ts";
import { isPageStale } from "../../dom/stale.ts";
import { isSamePage, routeOf } from "../../site/addresses.ts";
import { readingsOf } from "../../site/twins.ts";
import { readLiveDom } from "../../text/live-dom/read.ts";
import { articleOf } from "./article.ts";
import { getLeaveToRead } from "./as-visitor.ts";
import { updateConsentNotice } from "./consent-notice.ts";
import { excerptOf, findSection, type ReadInput, sectionAskedFor } from "./excerpt.ts";
import type { ContentSettings } from "./settings.ts";

type Context = PageContext<ContentSettings>;

const DRAWING_NOTES: Record<Drawn, string | undefined> = {
  drawn: undefined,
  unfinished: "The page seems to be still loading, so text may be missing.",
  "previous page": "The address has changed and the text has not, so this may be the page that was open before.",
};
const STALE_NOTE = "Data has changed since this page loaded. For the current page, navigate to it again.";
const SHELL_NOTE = "This page has no text until its scripts run. Open it in this tab and read it there.";

const partOf = ({ wholePage }: ReadInput) => (wholePage ? WHOLE_PAGE : undefined);
const isOpen = (url: URL) => isSamePage(url, location) && routeOf(url) === routeOf(location);

/** The owner's list applies to every read, the visitor's answer only to those that ask for it. */
const wantsCookies = (url: URL, { asVisitor }: ReadInput, context: Context) =>
  !!asVisitor || (!!context.settings.withCookies && readsAsVisitor(url, context));

/** The page as the crawler saw it, which had no cookies. */
async function readStored(input: ReadInput, context: Context) {
  const result = await context.callAnywhere({ ...input, asVisitor: undefined });
  return { ...(isObject(result) && result), anonymous: true };
}

/** Undefined where the server has a better answer. */
async function readOpenPage(url: URL, input: ReadInput, context: Context, isIndexed: boolean) {
  const drawn = await whenDrawn(context.lastMove());
  const isStale = isPageStale();
  if (!isOpen(url) || (isStale && !routeOf(url) && wantsCookies(url, input, context))) return undefined;
  const page = await convert(readLiveDom(document), new URL(location.href), context, partOf(input));
  const section = sectionAskedFor(input, url);
  // The page's scripts may have hidden or renamed a section that search knows from the HTML.
  if (isIndexed && section !== undefined && !findSection(page, section)) return undefined;
  return excerptOf(page, { section, cursor: input.cursor, note: isStale ? STALE_NOTE : DRAWING_NOTES[drawn] }, context);
}

async function readAt(url: URL, input: ReadInput, context: Context): Promise<unknown> {
  const snapshot = await snapshotIfReady(context);
  // An indexed page that only looks like an action is read from the snapshot, which sends the site no request.
  if (snapshot && context.access.isAction(url) && !input.asVisitor) return readStored(input, context);
  refuseAction(url, context.access);

  const open = isOpen(url) && (await readOpenPage(url, input, context, !!snapshot));
  if (open) return open;
  if (routeOf(url) && !isOpen(url)) {
    throw new ToolError("invalid_input", "A route after # exists only while it is open. Open it, then read it.");
  }

  const anonymously = !wantsCookies(url, input, context);
  const needsFetch = /\.(txt|md)$/.test(url.pathname) || !anonymously || input.wholePage;
  if (snapshot?.meta.rendered && !needsFetch) return readStored(input, context);

  if (!anonymously) await getLeaveToRead(url, context);
  const fetched = await fetchPage(url, context, { anonymously });
  const { anonymous, note } = fetched;
  const page = await documentOf(fetched, context, partOf(input));
  const wanted = { section: sectionAskedFor(input, url), cursor: input.cursor };
  if (page.markdown.trim()) return excerptOf(page, { ...wanted, anonymous, note }, context);
  // The snapshot knows where a page that only forwards with `<meta refresh>` leads.
  const stored = snapshot && anonymously && (await readStored(input, context).catch(() => undefined));
  return stored || excerptOf(page, { anonymous, note: SHELL_NOTE }, context);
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
  await whenDrawn(context.lastMove());
  const url = resolveOnSite(location.href, context);
  refuseAction(url, context.access);
  return articleOf(await convert(readLiveDom(document), url, context), cursor, context);
}

export const handlers: Record<string, PageHandler<ContentSettings>> = {
  read_markdown_page: readPage,
  get_current_article: readArticle,
};

/** Finds no tools: this is the hook that runs as pages load and change. */
export function discover(): [] {
  updateConsentNotice();
  return [];
}
