import type { Snapshot } from "../../core/snapshot.ts";
import { type Answer, catchAllJudge } from "../../site/not-found.ts";
import { findStoredPage } from "../../site/stored-pages.ts";
import type { Visit } from "../host.ts";
import { discard } from "../responses.ts";

/** Enough for a slash or a language to be added. */
const MAX_HOPS = 3;

/** A new snapshot may mean a new error page. */
const judges = new WeakMap<Snapshot, ReturnType<typeof catchAllJudge>>();

/** The text of an answer, or undefined if it is no page. */
type ReadText = (visit: Visit, url: URL, response: Response) => Promise<string | undefined>;

/** Whether a page that is not indexed is only what the site says at any address. The site is asked as nobody. */
export async function isCatchAll(visit: Visit, url: URL, text: () => string, read: ReadText): Promise<boolean> {
  const { snapshot, plan, host, next, request } = visit;
  // An app, rendered or indexed as one page, has the same HTML at all its routes.
  if (!snapshot || snapshot.meta.rendered || snapshot.meta.pageCount < 2 || host.servesStoredTwins) return false;
  if (await findStoredPage(snapshot, url)) return false;

  const ask = async (path: string, hops = 0): Promise<Answer | undefined> => {
    const at = new URL(url.origin + path);
    const headers = { accept: "text/html", "accept-encoding": "identity" };
    const response = await next(new Request(at, { headers, redirect: "manual", signal: request.signal }));
    const markdown = await read(visit, at, response);
    if (markdown !== undefined) return { path, markdown };
    await discard(response);
    if (response.status >= 500 || response.status === 429) throw new Error("the site fails");
    const target = response.headers.has("location") && new URL(response.headers.get("location") ?? "", at);
    const isFollowed = target && hops < MAX_HOPS && [url.origin, visit.origin].includes(target.origin);
    return isFollowed && !plan.access.isAction(target) ? ask(target.pathname + target.search, hops + 1) : undefined;
  };
  const judge = judges.get(snapshot) ?? catchAllJudge(plan.base);
  judges.set(snapshot, judge);
  return (await judge({ path: url.pathname + url.search, markdown: text() }, ask).catch(() => undefined)) === "missing";
}
