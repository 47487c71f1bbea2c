import { refuseAction, resolveOnSite } from "../../core/access.ts";
import { ToolError } from "../../core/errors.ts";
import { READ_HEADER } from "../../core/manifest.ts";
import type { PageContext } from "../../core/page-pack.ts";
import { shortTitle } from "../../core/shorten.ts";
import type { CallContext } from "../../core/tool.ts";
import { whenDrawn } from "../../dom/drawn.ts";
import { loadSoon } from "../../dom/leave.ts";
import { isPageStale } from "../../dom/stale.ts";
import { until } from "../../dom/until.ts";
import { findLink, offerClick, offerNewLink } from "./routers.ts";

const ROUTER_WAIT_MS = 5000;
/** Some routers change the title last. */
const RENDER_WAIT_MS = 500;

const VIOLATION_WAIT_MS = 100;

const withoutHash = (href: string) => href.split("#")[0];
const opened = () => ({ status: "opened", url: location.href, title: shortTitle(document.title) });
const loading = (url: URL) => ({ status: "loading", url: url.href, note: "List the tools again once it has loaded." });

function allowedUrl(path: string, context: CallContext): URL {
  const url = resolveOnSite(path, context);
  refuseAction(url, context.access);
  return url;
}

/** Once the tab has left there is no one to report to, so what would go wrong is found out first. */
async function checkDestination(url: URL, context: CallContext): Promise<void> {
  const headers = { accept: "text/html, */*;q=0.8", [READ_HEADER]: "1" };
  const request = (redirect: RequestRedirect) =>
    fetch(url, { mode: "same-origin", cache: "no-store", headers, redirect, signal: context.signal }).catch(() => {});
  let isForbidden = false;
  const asking = new AbortController();
  addEventListener("securitypolicyviolation", () => (isForbidden = true), { signal: asking.signal });
  const response = (await request("follow")) ?? (await request("manual"));
  // The page's CSP may forbid fetch and still allow the visit.
  const mayVisit = !response && (await until(() => isForbidden, VIOLATION_WAIT_MS));
  asking.abort();
  if (mayVisit) return;
  if (!response)
    throw new ToolError("unavailable", "The site cannot be reached, so the tab stays where it is. Try later.");
  response.body?.cancel().catch(() => {});
  if (response.type === "opaqueredirect") {
    throw new ToolError("not_allowed", "This address redirects off the site. Give it to the visitor instead.");
  }
  allowedUrl(response.url, context);
  if (response.status === 404 || response.status === 410) {
    throw new ToolError("not_found", "No page has this path, so the tab stays where it is. Try {tool:search_site}.");
  }
  if (/^\s*attachment/i.test(response.headers.get("content-disposition") ?? "")) {
    throw new ToolError("not_allowed", "This address is a download, not a page. Give it to the visitor instead.");
  }
  if (response.status >= 500 || response.status === 429) {
    throw new ToolError(
      "unavailable",
      `The site answers HTTP ${response.status} there, so the tab stays where it is. Try later.`,
    );
  }
  if (!/html/i.test(response.headers.get("content-type") ?? "html")) {
    throw new ToolError(
      "not_allowed",
      "This address is a file, not a page, and has no tools. Text can be read with {tool:read_markdown_page}.",
    );
  }
}

function loadAfterAnswering(url: URL) {
  loadSoon(url);
  return loading(url);
}

/** A router may fall back to a full load. This holds that back, and resolves to where it was going. */
function heldFullLoad(signal: AbortSignal): Promise<URL> {
  return new Promise((resolve) => {
    function hold(event: NavigateEvent): void {
      if (event.destination.sameDocument || !event.cancelable || event.userInitiated || event.formData) return;
      event.preventDefault();
      resolve(new URL(event.destination.url));
    }
    window.navigation?.addEventListener("navigate", hold, { signal });
  });
}

async function arrival(url: URL, from: { href: string; title: string }, context: PageContext) {
  if (!(await until(() => location.href !== from.href, ROUTER_WAIT_MS))) {
    return { ...loading(url), note: "The site took the click, but has not opened the page yet. Check the address." };
  }
  const drawn = await whenDrawn(context.lastMove());
  await until(() => document.title !== from.title, RENDER_WAIT_MS);
  return drawn === "drawn" ? opened() : { ...opened(), note: "The page may still be loading." };
}

/** Undefined when no router takes the address. */
async function throughRouter(url: URL, offer: () => boolean, context: PageContext) {
  const from = { href: location.href, title: document.title };
  const settled = new AbortController();
  const fullLoad = heldFullLoad(settled.signal).then(async (destination) => {
    await checkDestination(destination, context);
    return loadAfterAnswering(destination);
  });
  try {
    return offer() ? await Promise.race([fullLoad, arrival(url, from, context)]) : undefined;
  } finally {
    settled.abort();
  }
}

export async function navigate({ path }: { path: string }, context: PageContext) {
  const url = allowedUrl(path.startsWith("#") ? withoutHash(location.href) + path : path, context);
  if (withoutHash(url.href) === withoutHash(location.href) && (url.hash || !location.hash)) {
    if (!url.hash && isPageStale()) {
      await checkDestination(url, context);
      return loadAfterAnswering(url);
    }
    if (url.hash) location.assign(url);
    return opened();
  }
  const link = findLink(url);
  const byLink = link && (await throughRouter(url, () => offerClick(link), context));
  if (byLink) return byLink;

  await checkDestination(url, context);
  context.signal.throwIfAborted();
  const byNewLink = !link && (await throughRouter(url, () => offerNewLink(url), context));
  return byNewLink || loadAfterAnswering(url);
}
