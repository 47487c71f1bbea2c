import { refuseAction, resolveOnSite } from "../core/access.ts";
import { ToolError } from "../core/errors.ts";
import { READ_HEADER } from "../core/manifest.ts";
import { pathMatcher } from "../core/paths.ts";
import { shorten } from "../core/shorten.ts";
import type { CallContext } from "../core/tool.ts";
import { pageNotFound } from "../site/not-found.ts";
import { siteSectionOf } from "../site/site-section.ts";
import { allowedSections } from "./consent.ts";

const MAX_NOTED_PATH_CHARS = 200;
const OPEN_IT = "For their own view, open it in this tab and read it there.";

export interface ReadSettings {
  /** Path patterns that are read with the visitor's cookies. Where the owner gives them, no other path is. */
  withCookies?: string[];
}

type Context = CallContext<ReadSettings>;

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

/** By the owner's list or, where there is none, by what the visitor has allowed in this tab. */
export function readsAsVisitor(url: URL, { settings, base }: Context): boolean {
  if (settings.withCookies) return pathMatcher(settings.withCookies)(url);
  return allowedSections().includes(siteSectionOf(url, base));
}

const adviceFor = ({ settings }: Context) =>
  settings.withCookies ? OPEN_IT : "For their own view, read this url with asVisitor: true.";

export const anonymousNote = (context: Context): Anonymity => ({
  anonymous: true,
  note: `Read without the visitor's cookies. ${adviceFor(context)}`,
});

/** One GET for a read tool, which Toolfront's edge keeps off excluded paths and action URLs. */
export function requestPage(url: URL, init: RequestInit): Promise<Response> {
  return fetch(url, {
    mode: "same-origin",
    // The browser's cache holds the signed-in visitor's copies, and must be given neither those nor anonymous ones.
    cache: "no-store",
    headers: { accept: "text/html, application/xhtml+xml, text/plain;q=0.5, */*;q=0.1", [READ_HEADER]: "1" },
    ...init,
  });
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

async function fetchAnonymously(url: URL, context: Context): Promise<Fetched> {
  const response = await requestPage(url, { credentials: "omit", signal: context.signal }).catch(unreachable);
  const final = resolveOnSite(response.url, context);
  refuseAction(final, context.access);
  return { response, url: final, ...anonymousNote(context) };
}

/** Undefined where cookies may not go, and for a redirect. */
async function fetchAsVisitor(url: URL, context: Context): Promise<Fetched | undefined> {
  const { access, settings, signal } = context;
  if (!readsAsVisitor(url, context) || access.isExcluded(url) || access.isAction(url)) return undefined;
  // A script cannot see where a redirect leads before it is followed, so cookies follow none.
  const response = await requestPage(url, { redirect: "manual", signal }).catch(unreachable);
  return response.type === "opaqueredirect" ? undefined : { response, url, byConsent: !settings.withCookies };
}

/** An anonymous request shows where the redirect leads, unless strangers are sent to sign in. */
async function fetchRedirected(url: URL, context: Context): Promise<Fetched> {
  const anonymous = await fetchAnonymously(url, context);
  const target = await fetchAsVisitor(anonymous.url, context);
  if (target) return target;
  const pathname = url.pathname.endsWith("/") ? url.pathname.slice(0, -1) : `${url.pathname}/`;
  const respelt = await fetchAsVisitor(Object.assign(new URL(url), { pathname }), context);
  if (respelt?.response.ok) return respelt;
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
    !anonymously && readsAsVisitor(url, context)
      ? ((await fetchAsVisitor(url, context)) ?? (await fetchRedirected(url, context)))
      : await fetchAnonymously(url, context);
  if (!fetched.response.ok) throw failureOf(fetched);
  return fetched;
}
