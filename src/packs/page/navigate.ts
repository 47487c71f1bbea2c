import { refuseAction, resolveOnSite } from "../../core/access.ts";
import { ToolError } from "../../core/errors.ts";
import { READ_HEADER } from "../../core/manifest.ts";
import type { CallContext } from "../../core/tool.ts";
import { shortTitle } from "../content/shorten.ts";
import { findLink, offerClick, offerNewLink } from "./routers.ts";
import { until } from "./until.ts";

const ROUTER_WAIT_MS = 5000;
/** Some routers change the address first and the content after. */
const RENDER_WAIT_MS = 500;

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
  const response = (await request("follow")) ?? (await request("manual"));
  // The page's CSP may forbid fetch and still allow the visit.
  if (!response) return;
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
}

/** Undefined when no router takes the address. */
async function throughRouter(url: URL, offer: () => boolean) {
  const from = { href: location.href, title: document.title };
  let isUnloading = false;
  const onUnload = () => {
    isUnloading = true;
  };
  // A router may fall back to a full load, and the result must be out before that ends the page.
  addEventListener("beforeunload", onUnload);
  try {
    if (!offer()) return undefined;
    const hasMoved = await until(() => isUnloading || location.href !== from.href, ROUTER_WAIT_MS);
    if (!hasMoved) {
      const note = "The site took the click, but has not opened the page yet. Check the tab's address.";
      return { ...loading(url), note };
    }
    await until(() => isUnloading || document.title !== from.title, RENDER_WAIT_MS);
    return isUnloading ? loading(url) : opened();
  } finally {
    removeEventListener("beforeunload", onUnload);
  }
}

export async function navigate({ path }: { path: string }, context: CallContext) {
  const url = allowedUrl(path.startsWith("#") ? withoutHash(location.href) + path : path, context);
  if (withoutHash(url.href) === withoutHash(location.href) && (url.hash || !location.hash)) {
    if (url.hash) location.assign(url);
    return opened();
  }
  const link = findLink(url);
  const byLink = link && (await throughRouter(url, () => offerClick(link)));
  if (byLink) return byLink;

  await checkDestination(url, context);
  context.signal.throwIfAborted();
  const byNewLink = !link && (await throughRouter(url, () => offerNewLink(url)));
  if (byNewLink) return byNewLink;
  // A call that is still open when the page unloads loses its result.
  setTimeout(() => location.assign(url));
  return loading(url);
}
