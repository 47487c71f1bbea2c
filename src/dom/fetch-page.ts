import { refuseAction, resolveOnSite } from "../core/access.ts";
import { ToolError } from "../core/errors.ts";
import { READ_HEADER } from "../core/manifest.ts";
import { pathMatcher } from "../core/paths.ts";
import type { CallContext } from "../core/tool.ts";
import { pageNotFound } from "../site/not-found.ts";

export interface ReadSettings {
  /** Path patterns that are read with the visitor's cookies. */
  withCookies?: string[];
}

type Context = CallContext<ReadSettings>;

export interface Fetched {
  response: Response;
  /** Where the redirects ended. */
  url: URL;
  note?: string;
}

export const readsAsVisitor = (url: URL, { settings }: Context): boolean =>
  pathMatcher(settings.withCookies ?? [])(url);

async function request(url: URL, asVisitor: boolean, { signal }: Context): Promise<Response> {
  try {
    return await fetch(url, {
      mode: "same-origin",
      credentials: asVisitor ? "same-origin" : "omit",
      // A script cannot see where a redirect leads before it is followed, so cookies follow none.
      redirect: asVisitor ? "manual" : "follow",
      // The browser's cache holds the signed-in visitor's copies, and must not be given anonymous ones.
      cache: "no-store",
      headers: { accept: "text/html, application/xhtml+xml, text/plain;q=0.5, */*;q=0.1", [READ_HEADER]: "1" },
      signal,
    });
  } catch {
    throw new ToolError("unavailable", "The page did not load: the site is unreachable, or it redirects off the site.");
  }
}

function failureOf({ status }: Response): ToolError {
  if (status === 404 || status === 410) return pageNotFound("No page has this path.");
  if (status === 401 || status === 403) {
    return new ToolError(
      "not_allowed",
      `The site refused this read (HTTP ${status}). If the page needs a sign-in, open it in this tab and read it there.`,
    );
  }
  return new ToolError(status === 429 ? "rate_limited" : "unavailable", `The site answered HTTP ${status}. Try later.`);
}

async function fetchAnonymously(url: URL, context: Context): Promise<Fetched> {
  const response = await request(url, false, context);
  const final = resolveOnSite(response.url, context);
  refuseAction(final, context.access);
  return { response, url: final };
}

async function fetchAsAllowed(url: URL, context: Context): Promise<Fetched> {
  const fetchAsVisitor = async (url: URL) => {
    const response = readsAsVisitor(url, context) ? await request(url, true, context) : undefined;
    return response && response.type !== "opaqueredirect" ? { response, url } : undefined;
  };
  if (!readsAsVisitor(url, context)) return fetchAnonymously(url, context);
  const direct = await fetchAsVisitor(url);
  if (direct) return direct;
  const anonymous = await fetchAnonymously(url, context);
  const note = "This address redirects, so it was read without the visitor's sign-in.";
  return (await fetchAsVisitor(anonymous.url)) ?? { ...anonymous, note };
}

/** Fetches a page from the visitor's browser, so that whatever guards the site guards this read too. */
export async function fetchPage(url: URL, context: Context): Promise<Fetched> {
  const fetched = await fetchAsAllowed(url, context);
  if (!fetched.response.ok) throw failureOf(fetched.response);
  return fetched;
}
