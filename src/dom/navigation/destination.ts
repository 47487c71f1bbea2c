// Once the tab has left there is no one to report to, so what would go wrong is found out first, without cookies.

import { resolveOnSite } from "../../core/access.ts";
import { ToolError } from "../../core/errors.ts";
import type { PageContext } from "../../core/page-pack.ts";
import { isAlike, MADE_UP } from "../../site/not-found.ts";
import { requestPage } from "../fetch-page.ts";
import { type Doubt, doubtAbout } from "../load.ts";
import { isSignInAddress } from "../look/account.ts";
import { until } from "../until.ts";
import { findLink } from "./routers.ts";

const VIOLATION_WAIT_MS = 100;
const MAX_SIGN_IN_CHARS = 1000;
const STAYS = "so the tab stays where it is";

/** Whether the site shows a plain link to it. */
export const isShown = (url: URL): boolean => !!findLink(url);

const isIndexed = async (url: URL, context: PageContext) => !!(await context.indexedPage(url));

/** Undefined where the page's CSP forbids fetch, which may still allow the visit. */
async function askAsStranger(url: URL, { signal }: PageContext): Promise<Response | undefined> {
  const request = (redirect: RequestRedirect) =>
    requestPage(url, { credentials: "omit", redirect, signal }).catch(() => {});
  let isForbidden = false;
  const asking = new AbortController();
  addEventListener("securitypolicyviolation", () => (isForbidden = true), { signal: asking.signal });
  const response = (await request("follow")) ?? (await request("manual"));
  const mayVisit = !response && (await until(() => isForbidden, VIOLATION_WAIT_MS));
  asking.abort();
  if (response || mayVisit) return response ?? undefined;
  throw new ToolError("unavailable", `The site cannot be reached, ${STAYS}. Try later.`);
}

function refuseNonPage({ status, headers }: Response): void {
  if (/^\s*attachment/i.test(headers.get("content-disposition") ?? ""))
    throw new ToolError("not_allowed", "This address is a download, not a page. Give it to the visitor instead.");
  if (status >= 500 || status === 429)
    throw new ToolError("unavailable", `The site answers HTTP ${status} there, ${STAYS}. Try later.`);
  if (status < 400 && !/html/i.test(headers.get("content-type") ?? "html")) {
    throw new ToolError(
      "not_allowed",
      "This address is a file, not a page, and has no tools. Text can be read with {tool:read_markdown_page}.",
    );
  }
}

const askMadeUp = (url: URL, context: PageContext) => askAsStranger(new URL(context.base + MADE_UP, url), context);

/** As a site does whose sign-in is at another origin. */
const sendsAllAway = async (url: URL, context: PageContext) =>
  (await askMadeUp(url, context))?.type === "opaqueredirect";

/** Whether it is a sign-in form, or the answer that any made-up address gets. */
async function judgePage(response: Response, url: URL, context: PageContext, mayBeOwn: boolean) {
  const { faceIn, forwardOf, parseAnswer, textsIn } = await import("../look/stranger.ts");
  const root = await parseAnswer(response);
  const forward = forwardOf(root, new URL(response.url));
  const doubt = forward && doubtAbout(forward, context);
  if (doubt || mayBeOwn || (await isIndexed(url, context))) return doubt;
  const { texts } = textsIn(root);
  // A public page may have the form in its sidebar.
  const isSignIn = faceIn(root).asksToSignIn && (response.redirected || `${texts}`.length < MAX_SIGN_IN_CHARS);
  if (isSignIn && !isSignInAddress(url)) return "ownPage";
  const madeUp = await askMadeUp(url, context);
  if (isSignIn || !madeUp?.ok) return void madeUp?.body?.cancel();
  const [page, other] = [texts.join(" "), textsIn(await parseAnswer(madeUp)).texts.join(" ")];
  const isCatchAll =
    page === other || isAlike({ path: url.pathname, markdown: page }, { path: MADE_UP, markdown: other });
  return isCatchAll && url.pathname + url.search !== context.base ? "ownPage" : undefined;
}

/** What to ask the visitor, if anything. With `mayBeOwn`, a page that strangers cannot open needs no question. */
export async function checkDestination(url: URL, context: PageContext, mayBeOwn: boolean): Promise<Doubt | undefined> {
  const response = await askAsStranger(url, context);
  const closed = async () => (mayBeOwn || (await isIndexed(url, context)) ? undefined : "ownPage");
  if (!response) return closed();
  try {
    // It leaves the site: for anyone, or only to have strangers sign in elsewhere.
    if (response.type === "opaqueredirect") return (await sendsAllAway(url, context)) ? await closed() : "otherSite";
    const final = resolveOnSite(response.url, context);
    if (context.access.mayWrite(final)) return "mayWrite";
    refuseNonPage(response);
    if (response.ok) return await judgePage(response, url, context, mayBeOwn);
    if (response.status !== 404 && response.status !== 410) return await closed();
    // Many applications answer 404 for a page that they hide from strangers.
    if (mayBeOwn) return undefined;
    throw new ToolError(
      "not_found",
      `No public page has this path, ${STAYS}. Try {tool:search_site}. If it is the visitor's own, first call {tool:read_markdown_page} with asVisitor: true.`,
    );
  } finally {
    if (!response.bodyUsed) response.body?.cancel().catch(() => {});
  }
}
