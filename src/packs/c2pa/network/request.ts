import { refuseAction, resolveOnSite } from "../../../core/access.ts";
import { looksLikeAction } from "../../../core/action-urls.ts";
import { ToolError } from "../../../core/errors.ts";
import { READ_HEADER } from "../../../core/manifest.ts";
import { pathMatcher } from "../../../core/paths.ts";
import type { CallContext } from "../../../core/tool.ts";
import type { C2paSettings } from "../settings.ts";

export type ImageContext = CallContext<C2paSettings | undefined>;

/** Image hosts sign their links with tokens, which elsewhere mark an action. */
const IMAGE_FILE = /\.(jpe?g|png|webp|avif|hei[cf]|gif|svg|tiff?)$/i;

const isOnSite = (url: URL, { origin }: ImageContext) => url.href.startsWith(`${origin}/`);

function checkAccess(url: URL, context: ImageContext): void {
  if (isOnSite(url, context)) refuseAction(resolveOnSite(url.href, context), context.access);
  else if (looksLikeAction(url) && !IMAGE_FILE.test(url.pathname)) {
    throw new ToolError("not_allowed", "Loading this address again may change something.");
  }
}

/** Ways to ask, of which each next one serves a redirect that the one before must refuse. */
function attemptsFor(url: URL, context: ImageContext, headers: Record<string, string>): RequestInit[] {
  // A simple Range header needs no preflight. Ours would, so it stays on the site.
  const anywhere: RequestInit = { credentials: "omit", headers };
  if (!isOnSite(url, context)) return [anywhere];
  const onSite: RequestInit = { credentials: "omit", mode: "same-origin", headers: { ...headers, [READ_HEADER]: "1" } };
  // A script cannot see where a redirect leads before it is followed, so cookies follow none.
  const asVisitor: RequestInit = { ...onSite, credentials: "same-origin", redirect: "error" };
  return [...(pathMatcher(context.settings?.withCookies ?? [])(url) ? [asVisitor] : []), onSite, anywhere];
}

/** Resolves with a success, or with the 416 that says a range lies past the end. */
export async function requestImage(url: URL, context: ImageContext, range: string): Promise<Response> {
  checkAccess(url, context);
  for (const init of attemptsFor(url, context, { range })) {
    // The browser's cache holds the signed-in visitor's copies, and must not be given anonymous ones.
    const response = await fetch(url, { ...init, cache: "no-store", signal: context.signal }).catch(() => {});
    if (!response) continue;
    if (response.redirected) checkAccess(new URL(response.url), context);
    const { ok, status } = response;
    if (ok || status === 416) return response;
    const code = [404, 410].includes(status)
      ? "not_found"
      : [401, 403].includes(status)
        ? "not_allowed"
        : "unavailable";
    throw new ToolError(code, `The server answered HTTP ${status}.`);
  }
  throw new ToolError(
    "unavailable",
    "The image could not be fetched: its host is down or allows no CORS, or the page's Content-Security-Policy forbids it.",
  );
}
