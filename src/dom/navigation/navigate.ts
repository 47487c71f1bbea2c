import { resolveOnSite } from "../../core/access.ts";
import type { PageContext } from "../../core/page-pack.ts";
import { shortTitle } from "../../core/shorten.ts";
import { routeOf } from "../../site/addresses.ts";
import { reactionTo } from "../actions/reaction.ts";
import { whenDrawn } from "../drawn.ts";
import { nextTask } from "../forms/timing.ts";
import { act } from "../gate/cause.ts";
import type { Deed } from "../gate/deed.ts";
import { unasked } from "../gate/gate.ts";
import { askBeforeLeaving, askToOpen, doubtAbout, loadSoon, unsavedWarning } from "../load.ts";
import { getLeave, readsAsVisitor } from "../look/leave.ts";
import { seesAll } from "../look/sight.ts";
import { QUESTIONS } from "../questions.ts";
import { isPageStale } from "../stale.ts";
import { inPageLanguage } from "../ui.ts";
import { until } from "../until.ts";
import { visit } from "../visit.ts";
import { checkDestination, isShown } from "./destination.ts";
import { findLink, offerClick, offerNewLink } from "./routers.ts";

const ROUTER_WAIT_MS = 5000;
/** Some routers change the title last. */
const RENDER_WAIT_MS = 500;

const withoutHash = (href: string) => href.split("#")[0];
const loading = (url: URL) => ({ status: "loading", url: url.href, note: "List the tools again once it has loaded." });

/** The title is the page's text too, so the agent gets it only where it may see that. */
async function opened(context: PageContext) {
  const part = seesAll(context.ownersList) ? undefined : await (await import("../look/compare.ts")).publicPart(context);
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
async function throughRouter(url: URL, offer: () => boolean, deed: Deed, context: PageContext) {
  const from = { href: location.href, title: document.title };
  const settled = new AbortController();
  const fullLoad = heldFullLoad(settled.signal).then(async (destination) => {
    const isAsked = destination.href !== url.href && (await askWhereDoubtful(destination, context));
    return loadAfterAnswering(destination, isAsked);
  });
  // It is awaited only once the gate has had its say.
  fullLoad.catch(() => {});
  const wasLed = visit.isLed;
  [visit.isLed, visit.ledAt] = [!deed.isAllowed, performance.now()];
  try {
    return await deed.run(async () => {
      const isTaken = offer();
      if (!isTaken) visit.isLed = wasLed;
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

export const addressToOpen = (path: string, context: PageContext): URL =>
  resolveOnSite(path.startsWith("#") ? withoutHash(location.href) + path : path, context);

function openingDeed(path: string, { access, confirm }: PageContext): Deed {
  const { open, mayWrite } = inPageLanguage(QUESTIONS);
  const question = async () => ({ kind: "open" as const, title: open, description: mayWrite, sendsTo: path });
  return unasked(access, { confirm, leaving: "pass", press: { question, again() {}, mayOpen: () => false } });
}

/** A router, or a link's own handler, may send something, so this is a deed. One that is allowed asks nothing more. */
export async function navigate({ path }: { path: string }, context: PageContext, deed = openingDeed(path, context)) {
  const url = addressToOpen(path, context);
  const isHere = withoutHash(url.href) === withoutHash(location.href) && (url.hash || !location.hash);
  if (isHere && (url.hash ? routeOf(url) === routeOf(location) : !isPageStale())) {
    if (url.hash) await reactionTo(() => goTo(url), document.body, context, deed, "typing");
    return opened(context);
  }
  const isAsked = !deed.isAllowed && (await askWhereDoubtful(url, context));
  const mayRead = (isAsked || deed.isAllowed) && !context.ownersList;
  context.signal.throwIfAborted();
  // A router might fetch it, give up and load it, which would send it twice.
  if (isAsked || context.access.mayWrite(url) || (isHere && !url.hash)) return loadAfterAnswering(url, mayRead);

  const link = findLink(url);
  const offer = () => (isHere ? goTo(url) : link ? offerClick(link) : offerNewLink(url));
  return (await throughRouter(url, offer, deed, context)) ?? loadAfterAnswering(url, mayRead);
}

function goTo(fragment: URL): true {
  act();
  location.assign(fragment);
  return true;
}
