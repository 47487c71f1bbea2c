import { refuseAction, resolveOnSite } from "../core/access.ts";
import { ToolError } from "../core/errors.ts";
import { READ_HEADER } from "../core/manifest.ts";
import type { PageContext } from "../core/page-pack.ts";
import { shorten } from "../core/shorten.ts";
import type { CallContext } from "../core/tool.ts";
import { pageNotFound } from "../site/not-found.ts";
import { asOwn } from "./gate/cause.ts";
import { isSignInAddress, noteAccountChange } from "./look/account.ts";
import { readsAsVisitor } from "./look/leave.ts";

const MAX_NOTED_PATH_CHARS = 200;
const OPEN_IT = "For their own view, open it in this tab and read it there.";

export interface ReadSettings {
  /** Path patterns that are read with the visitor's cookies. Where the owner gives them, no other path is. */
  withCookies?: string[];
}

type Context = CallContext<ReadSettings> & Pick<PageContext, "hasEdge">;

/** What a result says of a read that had no cookies. */
export interface Anonymity {
  anonymous?: true;
  note?: string;
}

export interface Fetched extends Anonymity {
  response: Response;
  /** Where the redirects ended. */
  url: URL;
  /** It had cookies on the visitor's word, which covers no page with a secret field. */
  byConsent?: boolean;
}

const adviceFor = ({ settings }: Context) =>
  settings.withCookies ? OPEN_IT : "For their own view, read this url with asVisitor: true.";

export const anonymousNote = (context: Context): Anonymity => ({
  anonymous: true,
  note: `Read without the visitor's cookies. ${adviceFor(context)}`,
});

/** One GET for a read tool. Toolfront's edge keeps it off excluded paths, and off addresses that may write. */
export function requestPage(url: URL, init: RequestInit, { isAllowed = false } = {}): Promise<Response> {
  const accept = "text/html, application/xhtml+xml, text/plain;q=0.5, */*;q=0.1";
  return asOwn(() =>
    fetch(url, {
      mode: "same-origin",
      // The browser's cache holds the signed-in visitor's copies, and must be given neither those nor anonymous ones.
      cache: "no-store",
      headers: { accept, ...(!isAllowed && { [READ_HEADER]: "1" }) },
      ...init,
    }),
  );
}

function unreachable(): never {
  throw new ToolError("unavailable", "The page did not load: the site is unreachable, or it redirects off the site.");
}

function failureOf({ response: { status }, note }: Fetched): ToolError {
  // Many applications answer 404 for a page that they hide from strangers.
  const hint = note ? ` ${note}` : "";
  if (status === 404 || status === 410) return pageNotFound(`No page has this path.${hint}`);
  if (status === 401 || status === 403) {
    return new ToolError("not_allowed", `The site refused this read (HTTP ${status}), and may want a sign-in.${hint}`);
  }
  return new ToolError(status === 429 ? "rate_limited" : "unavailable", `The site answered HTTP ${status}. Try later.`);
}

/** Where the redirects ended. The edge has kept the request from an address that may write. */
function endOf({ url }: Response, context: Context): URL {
  const end = resolveOnSite(url, context);
  refuseAction(end, context.access);
  return end;
}

async function fetchAnonymously(url: URL, context: Context): Promise<Fetched> {
  const response = await requestPage(url, { credentials: "omit", signal: context.signal }).catch(unreachable);
  return { response, url: endOf(response, context), ...anonymousNote(context) };
}

/** Undefined where cookies may not go, and for a redirect that they may not follow. */
async function fetchAsVisitor(url: URL, context: Context): Promise<Fetched | undefined> {
  const { access, settings, signal } = context;
  if (!readsAsVisitor(url, settings.withCookies) || access.isExcluded(url) || access.mayWrite(url)) return undefined;
  // A script cannot see where a redirect leads before it is followed. Only the edge can keep it off closed addresses.
  const redirect = context.hasEdge && !settings.withCookies ? "follow" : "manual";
  const response = await requestPage(url, { redirect, signal }).catch(unreachable);
  if (response.status === 401) noteAccountChange();
  if (response.type === "opaqueredirect") return undefined;
  return { response, url: endOf(response, context), byConsent: !settings.withCookies };
}

/** Most redirects only add or drop a slash. Where others lead, an anonymous request shows, unless strangers are sent to sign in. */
async function fetchRedirected(url: URL, context: Context): Promise<Fetched> {
  const pathname = url.pathname.endsWith("/") ? url.pathname.slice(0, -1) : `${url.pathname}/`;
  const respelt = await fetchAsVisitor(Object.assign(new URL(url), { pathname }), context);
  if (respelt?.response.ok) return respelt;
  const anonymous = await fetchAnonymously(url, context);
  const target = !isSignInAddress(anonymous.url) && (await fetchAsVisitor(anonymous.url, context));
  if (target) return target;
  const ledTo = shorten(anonymous.url.pathname, MAX_NOTED_PATH_CHARS);
  const note = `This address redirects, so it was read without the visitor's cookies${anonymous.response.redirected ? `, and led to ${ledTo}` : ""}. ${OPEN_IT}`;
  return { ...anonymous, note };
}

/**
 * Fetches a page from the visitor's browser, so that whatever guards the site guards this read too.
 * With `anonymously`, it has no cookies whatever has been allowed.
 */
export async function fetchPage(url: URL, context: Context, { anonymously = false } = {}): Promise<Fetched> {
  const fetched =
    !anonymously && readsAsVisitor(url, context.settings.withCookies)
      ? ((await fetchAsVisitor(url, context)) ?? (await fetchRedirected(url, context)))
      : await fetchAnonymously(url, context);
  if (!fetched.response.ok) throw failureOf(fetched);
  return fetched;
}

/** For an address that may write, once the visitor has allowed it. It is asked once, and no redirect is followed. */
export async function fetchAllowed(url: URL, context: Context, asVisitor: boolean): Promise<Fetched> {
  const init: RequestInit = {
    credentials: asVisitor ? "same-origin" : "omit",
    redirect: "manual",
    signal: context.signal,
  };
  const response = await requestPage(url, init, { isAllowed: true }).catch(unreachable);
  if (response.type === "opaqueredirect")
    throw new ToolError("not_found", "The address was opened, and only redirects. Do not open it again.");
  const fetched = { response, url, ...(asVisitor ? { byConsent: true } : anonymousNote(context)) };
  if (!response.ok) throw failureOf(fetched);
  return fetched;
}
