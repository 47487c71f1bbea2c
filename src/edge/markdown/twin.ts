import type { PageDocument } from "../../core/page-document.ts";
import { findStoredPage } from "../../site/stored-pages.ts";
import { pagesOfTwin, twinOf } from "../../site/twins.ts";
import { renderMarkdownDocument } from "../../text/markdown-document.ts";
import type { Visit } from "../host.ts";
import { passOn } from "../inject/response.ts";
import { discard, generated } from "../responses.ts";
import { isOriginsOwnFile } from "../routes/fallback.ts";
import { askSiteFor, isConvertible, markdownResponse } from "./respond.ts";

/** As the last query parameter of a page's own address, asks for its Markdown. */
export const MARKDOWN_MARKER = /[?&]toolfront=md$/;

const redirectTo = (location: string) => generated(null, "text/plain", { location }, 307);

/** Answers a `.md` address with the origin's own file, or else with the page it stands for. */
export async function twinRoute(visit: Visit): Promise<Response> {
  const own = await visit.next(visit.request);
  if (isOriginsOwnFile(own, visit.url)) return own;
  try {
    const twin = await twinResponse(visit, own);
    if (!twin) return await passOn(visit, own);
    await discard(own);
    return twin;
  } catch (error) {
    await discard(own);
    throw error;
  }
}

async function twinResponse(visit: Visit, own: Response): Promise<Response | undefined> {
  const { url, plan, snapshot, request } = visit;
  const candidates = await Promise.all(
    pagesOfTwin(url.pathname)
      .filter((path) => !path.startsWith("//"))
      .map(async (path) => {
        const page = new URL(url.origin + path + url.search);
        return { page, isIndexed: !!snapshot && !!(await findStoredPage(snapshot, page)) };
      }),
  );
  // A code host shows README.md as a page of its own, and people must get that page.
  const isPersonsPage = own.status === 200 && !!request.headers.get("accept")?.includes("text/html");
  const readable = candidates
    .filter(
      ({ page, isIndexed }) =>
        !plan.access.isExcluded(page) && (isIndexed || !(isPersonsPage || plan.access.isAction(page))),
    )
    .sort((a, b) => Number(b.isIndexed) - Number(a.isIndexed));
  const refusal = readable.length > 0 ? visit.throttle() : undefined;
  if (refusal) return refusal;

  if (visit.host.servesStoredTwins) {
    const stored = snapshot && readable[0] && (await findStoredPage(snapshot, readable[0].page));
    return stored ? storedTwin(visit, stored) : undefined;
  }

  let moved: Response | undefined;
  for (const { page, isIndexed } of readable) {
    const response = await askSiteFor(visit, page, "text/html");
    if (isConvertible(response) && (isIndexed || !mayHavePasswordInFront(visit)))
      return markdownResponse(visit, page, response, true);
    await discard(response);
    // A password in front may guard the page's address and not its twin's, so the client must pass through that address.
    if (isConvertible(response))
      return redirectTo(`${page.pathname}${page.search}${page.search ? "&" : "?"}toolfront=md`);
    moved ??= movedTwin(visit, page, response);
  }
  return moved;
}

function storedTwin({ plan, origin }: Visit, page: PageDocument): Response {
  const { contentSignal } = plan.config.markdown;
  return generated(renderMarkdownDocument(page), "text/markdown; charset=utf-8", {
    "cache-control": "no-cache",
    link: `<${origin}${page.path}>; rel="canonical"`,
    ...(contentSignal && { "content-signal": contentSignal }),
  });
}

function mayHavePasswordInFront({ plan: { config }, host }: Visit): boolean {
  return !!host.isBehindProxy || (!!config.site && config.crawl.via === "public");
}

function movedTwin({ url, origin }: Visit, page: URL, response: Response): Response | undefined {
  const location = response.headers.get("location");
  if (!location || !URL.canParse(location, page.href)) return undefined;
  const target = new URL(location, page);
  const twin = twinOf(target.pathname + target.search);
  const isOnSite = [url.origin, origin].includes(target.origin) && !twin.startsWith("//");
  return isOnSite && twin !== url.pathname + url.search ? redirectTo(twin) : undefined;
}
