import { resolveOnSite } from "../../core/access.ts";
import type { PageContext } from "../../core/page-pack.ts";
import { shortTitle } from "../../core/shorten.ts";
import { whenDrawn } from "../../dom/drawn.ts";
import { nextTask } from "../../dom/forms/timing.ts";
import { unasked } from "../../dom/gate/gate.ts";
import { askBeforeLeaving, askToOpen, doubtAbout, loadSoon, unsavedWarning } from "../../dom/load.ts";
import { getLeave, readsAsVisitor } from "../../dom/look/leave.ts";
import { seesAll } from "../../dom/look/sight.ts";
import { isPageStale } from "../../dom/stale.ts";
import { until } from "../../dom/until.ts";
import { visit } from "../../dom/visit.ts";
import { routeOf } from "../../site/addresses.ts";
import { checkDestination, isShown } from "./destination.ts";
import { findLink, offerClick, offerNewLink } from "./routers.ts";

const ROUTER_WAIT_MS = 5000;
/** Some routers change the title last. */
const RENDER_WAIT_MS = 500;

const withoutHash = (href: string) => href.split("#")[0];
const loading = (url: URL) => ({ status: "loading", url: url.href, note: "List the tools again once it has loaded." });

/** The title is the page's text too, so the agent gets it only where it may see that. */
async function opened(context: PageContext) {
  const part = seesAll(context.ownersList)
    ? undefined
    : await (await import("../../dom/look/compare.ts")).publicPart(context);
  const isSeen = part?.holds(document.title) ?? true;
  return { status: "opened", url: location.href, ...(isSeen && { title: shortTitle(document.title) }) };
}

function loadAfterAnswering(url: URL, isAllowed = false) {
  loadSoon(url, { isAllowed });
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
  return { ...(await opened(context)), ...(drawn !== "drawn" && { note: "The page may still be loading." }) };
}

/** Undefined when no router takes the address. */
async function throughRouter(url: URL, offer: () => boolean, context: PageContext) {
  const from = { href: location.href, title: document.title };
  const settled = new AbortController();
  const fullLoad = heldFullLoad(settled.signal).then(async (destination) => {
    const isAsked = destination.href !== url.href && (await askWhereDoubtful(destination, context));
    return loadAfterAnswering(destination, isAsked);
  });
  // It is awaited only once the gate has had its say.
  fullLoad.catch(() => {});
  const wasLed = visit.isLed;
  [visit.isLed, visit.ledAt] = [true, performance.now()];
  try {
    // A link's own click handler may send something.
    const deed = unasked(context.access, { confirm: context.confirm, leaving: "pass" });
    return await deed.run(async () => {
      const isTaken = offer();
      visit.isLed = isTaken || wasLed;
      await nextTask();
      await deed.settle();
      return isTaken ? Promise.race([fullLoad, arrival(url, from, context)]) : undefined;
    });
  } finally {
    settled.abort();
  }
}

/** Puts what needs asking to the visitor, before any request is made as them. True if they allowed this very address. */
async function askWhereDoubtful(url: URL, context: PageContext): Promise<boolean> {
  const isListed = () => readsAsVisitor(url, context.ownersList) || isShown(url);
  const found = doubtAbout(url, context) ?? (await checkDestination(url, context, isListed()));
  if (found === "ownPage" && !context.ownersList) await getLeave(url, context);
  else if (found) {
    await askToOpen(url, found, context, unsavedWarning());
    return true;
  }
  await askBeforeLeaving(context);
  return false;
}

export async function navigate({ path }: { path: string }, context: PageContext) {
  const url = resolveOnSite(path.startsWith("#") ? withoutHash(location.href) + path : path, context);
  const isHere = withoutHash(url.href) === withoutHash(location.href) && (url.hash || !location.hash);
  if (isHere && (url.hash ? routeOf(url) === routeOf(location) : !isPageStale())) {
    if (url.hash) location.assign(url);
    return opened(context);
  }
  const isAllowed = await askWhereDoubtful(url, context);
  context.signal.throwIfAborted();
  // A router might fetch it, give up and load it, which would send it twice.
  if (isAllowed || (isHere && !url.hash)) return loadAfterAnswering(url, isAllowed && !context.ownersList);

  const link = findLink(url);
  function offer(): boolean {
    if (!isHere) return link ? offerClick(link) : offerNewLink(url);
    location.assign(url);
    return true;
  }
  return (await throughRouter(url, offer, context)) ?? loadAfterAnswering(url);
}
