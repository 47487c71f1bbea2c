import { resolveOnSite } from "../../core/access.ts";
import { isToolError, ToolError } from "../../core/errors.ts";
import { isObject } from "../../core/json.ts";
import type { PageDocument } from "../../core/page-document.ts";
import type { PageContext, PageHandler } from "../../core/page-pack.ts";
import { jsonLength } from "../../core/paging.ts";
import type { Snapshot } from "../../core/snapshot.ts";
import { convert, documentOf, snapshotIfReady, WHOLE_PAGE } from "../../dom/convert.ts";
import { type Drawn, whenDrawn } from "../../dom/drawn.ts";
import { fetchAllowed, fetchPage } from "../../dom/fetch-page.ts";
import { askToOpen } from "../../dom/load.ts";
import { getLeave, readsAsVisitor } from "../../dom/look/leave.ts";
import { MORE_NOTE, seesAll, sightOf } from "../../dom/look/sight.ts";
import { isPageStale } from "../../dom/stale.ts";
import { isSamePage, routeOf } from "../../site/addresses.ts";
import { catchAllJudge, pageNotFound } from "../../site/not-found.ts";
import { markdownDocument } from "../../site/text-document.ts";
import { readingsOf } from "../../site/twins.ts";
import { readLiveDom } from "../../text/live-dom/read.ts";
import { articleOf } from "./article.ts";
import { excerptOf, findSection, type ReadInput, sectionAskedFor } from "./excerpt.ts";
import { gapsIn, joinNotes, LOADING_NOTE } from "./gaps.ts";
import type { ContentSettings } from "./settings.ts";

type Context = PageContext<ContentSettings>;

const DRAWING_NOTES: Record<Drawn, string | undefined> = {
  drawn: undefined,
  unfinished: LOADING_NOTE,
  "previous page": "The address has changed and the text has not, so this may be the page that was open before.",
};
const STALE_NOTE = "Data has changed since this page loaded. For the current page, navigate to it again.";
const SHELL_NOTE = "This page has no text until its scripts run. Open it in this tab and read it there.";

const partOf = ({ wholePage }: ReadInput) => (wholePage ? WHOLE_PAGE : undefined);
const isOpen = (url: URL) => isSamePage(url, location) && routeOf(url) === routeOf(location);

/** The owner's list applies to every read, the visitor's leave only to those that ask for it. */
const wantsCookies = (url: URL, { asVisitor }: ReadInput, { ownersList }: Context) =>
  !!asVisitor || (!!ownersList && readsAsVisitor(url, ownersList));

/** The open page as far as the agent may see it. Undefined where only the index has the stranger's text. */
async function openPage(context: Context, part?: typeof WHOLE_PAGE) {
  const url = new URL(location.href);
  const sight = await sightOf(context);
  const root = sight ? sight.copy : readLiveDom(document);
  const more = sight?.hasMore ? MORE_NOTE : undefined;
  return { page: root && (await convert(root, url, context, part)), more, anonymous: sight && (true as const) };
}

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
  if (input.asVisitor && !seesAll(context.ownersList)) await getLeave(url, context);
  const { page, more, anonymous } = await openPage(context, partOf(input));
  if (!page) return { ...(await readStored(input, context)), ...(more && { note: more }) };
  const section = sectionAskedFor(input, url);
  // The page's scripts may have hidden or renamed a section that search knows from the HTML.
  if (isIndexed && section !== undefined && !findSection(page, section)) return undefined;
  const note = joinNotes(more, isStale ? STALE_NOTE : DRAWING_NOTES[drawn]);
  return excerptOf(page, { section, cursor: input.cursor, anonymous, note }, context);
}

/** A read is never refused on a guess. The index sends the site no request, and any other way is asked about. */
async function readDoubtful(url: URL, input: ReadInput, context: Context, snapshot?: Snapshot): Promise<unknown> {
  if (snapshot && !input.asVisitor && (await context.indexedPage(url))) return readStored(input, context);
  const asVisitor = wantsCookies(url, input, context);
  if (asVisitor && context.ownersList) await getLeave(url, context);
  await askToOpen(url, "mayWrite", context);
  const fetched = await fetchAllowed(url, context, asVisitor);
  return excerptOf(await documentOf(fetched, context, partOf(input)), { ...fetched, cursor: input.cursor }, context);
}

let judge: ReturnType<typeof catchAllJudge> | undefined;

async function isCatchAll(page: PageDocument, context: Context): Promise<boolean> {
  const ask = async (path: string) =>
    documentOf(await fetchPage(new URL(context.origin + path), context, { anonymously: true }), context);
  judge ??= catchAllJudge(context.base);
  return (await judge(page, (path) => ask(path).catch(() => undefined))) === "missing";
}

async function readAt(url: URL, input: ReadInput, context: Context): Promise<unknown> {
  const snapshot = await snapshotIfReady(context);
  const open = isOpen(url) && (await readOpenPage(url, input, context, !!snapshot));
  if (open) return open;
  if (context.access.mayWrite(url)) return readDoubtful(url, input, context, snapshot);
  if (routeOf(url) && !isOpen(url)) {
    throw new ToolError("invalid_input", "A route after # exists only while it is open. Open it, then read it.");
  }

  const anonymously = !wantsCookies(url, input, context);
  const needsFetch = /\.(txt|md)$/.test(url.pathname) || !anonymously || input.wholePage;
  if (snapshot?.meta.rendered && !needsFetch) return readStored(input, context);

  if (!anonymously) await getLeave(url, context);
  const fetched = await fetchPage(url, context, { anonymously });
  const { anonymous, note } = fetched;
  const page = await documentOf(fetched, context, partOf(input));
  const isUnknown = async () => !snapshot || !(await context.indexedPage(fetched.url));
  if (anonymous && !input.wholePage && (await isUnknown()) && (await isCatchAll(page, context)))
    throw pageNotFound(`No page has this path: the site says the same at any address. ${note}`);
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
      if (!isToolError(error) || error.code !== "not_found" || context.access.mayWrite(url)) throw error;
      missing ??= error;
    }
  }
  throw missing;
}

async function readArticle({ cursor }: { cursor?: string }, context: Context) {
  const drawn = await whenDrawn(context.lastMove());
  const url = resolveOnSite(location.href, context);
  const { page, more } = await openPage(context);
  const stored = page ? undefined : await context.indexedPage(url, true);
  const shown = page ?? (stored && { ...markdownDocument(stored.markdown, url), title: stored.title });
  if (!shown) throw pageNotFound("No indexed page has this path.");
  const note = joinNotes(more, DRAWING_NOTES[drawn], ...gapsIn(shown));
  const maxChars = context.maxChars - jsonLength({ note });
  return { ...articleOf(shown, cursor, { ...context, maxChars }), ...(note && { note }) };
}

export const handlers: Record<string, PageHandler<ContentSettings>> = {
  read_markdown_page: readPage,
  get_current_article: readArticle,
};
