// Compares the open page with what its address gives a stranger.
import type { PageContext } from "../../core/page-pack.ts";
import { routeOf } from "../../site/addresses.ts";
import { readLiveDom } from "../../text/live-dom/read.ts";
import { requestPage } from "../fetch-page.ts";
import { mainPart } from "../shown-text.ts";
import type { PublicPart } from "./sight.ts";
import { parseAnswer, textsIn } from "./stranger.ts";

/** With less of its main text in the copy, the open page is not the one that strangers get. */
const MIN_SHARE = 0.5;

type Context = Pick<PageContext, "access"> & Partial<Pick<PageContext, "snapshot" | "indexedPage">>;

const wordsIn = (text: string) =>
  text
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    .match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
const squashed = (text: string) => wordsIn(text).join("");

let fetched: { address: string; copy: ReturnType<typeof fetchCopy> } | undefined;

async function fetchCopy(url: URL, { access }: Context) {
  if (access.mayWrite(url)) return undefined;
  const response = await requestPage(url, { credentials: "omit" }).catch(() => undefined);
  const isPage = response && /html/.test(response.headers.get("content-type") ?? "") && response.status !== 401;
  return isPage ? parseAnswer(response).catch(() => undefined) : undefined;
}

/** The text of a page that scripts draw is known only if the crawl ran them. */
async function renderedText(url: URL, { snapshot, indexedPage }: Context): Promise<string> {
  const index = await snapshot?.().catch(() => undefined);
  const page = index?.meta.rendered && !routeOf(url) ? await indexedPage?.(url, true) : undefined;
  return page ? `${page.title} ${page.markdown}` : "";
}

export async function publicPart(context: Context): Promise<PublicPart> {
  const url = new URL(location.href);
  const address = url.pathname + url.search;
  if (fetched?.address !== address) fetched = { address, copy: fetchCopy(url, context) };
  const [copy, rendered] = await Promise.all([fetched.copy, renderedText(url, context)]);
  const { texts = [], attributes = [] } = copy ? textsIn(copy) : {};
  const known = `${texts.map(squashed).join("")} ${squashed(rendered.replace(/]\(.*?\)/g, ""))}`;
  const words = new Set([...texts, ...attributes, rendered, texts.join("")].flatMap(wordsIn));

  // Pieces mostly come in the same order, so each search starts where the last one ended.
  let at = 0;
  function isKnown(piece: string): boolean {
    const next = known.indexOf(piece, at);
    at = next < 0 ? at : next;
    return next >= 0 || known.includes(piece);
  }
  const piecesOf = (root: Element) => textsIn(readLiveDom(root)).texts.map(squashed);
  const main = piecesOf(mainPart());
  const unknown = main.filter((piece) => !isKnown(piece)).join("").length;
  return {
    copy: rendered ? undefined : copy,
    holds: (text) => wordsIn(text).every((word) => words.has(word)),
    hasMore: unknown > 0 || !piecesOf(document.body).every(isKnown),
    // The address may have changed while the copy came.
    isClosed: (!copy && !rendered) || unknown > (1 - MIN_SHARE) * main.join("").length || url.href !== location.href,
  };
}
