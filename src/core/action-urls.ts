import { type Address, foldPath } from "./paths.ts";
import { PLATFORM_DISPATCHERS, PLATFORM_ROUTES, PLATFORM_TOKENS, PLATFORM_UNPUBLISHED } from "./platform-parameters.ts";

const words = (list: string, more: string[] = []) =>
  new RegExp(`^(${[...list.trim().split(/\s+/), ...more].join("|")})$`);

/** Acts wherever it stands. */
const ACTS = words(`
  (user|customer|account)?(log|sign)(out|off) addto(cart|basket|bag|wishlist|compare) removefrom(cart|basket|bag|wishlist) removeitem
  emptycart clearcart unsubscribe optout deleteaccount abmelden deconnexion cerrarsesion`);
/** Acts on a thing named beside it, as in `/posts/7/delete` or `/cart/add`; alone it may be a page about that word. */
const VERBS = words(`
  add remove delete del destroy trash purge clear empty edit update change lock unlock revert restore vote upvote
  downvote like unlike follow unfollow subscribe cancel approve reject confirm activate deactivate toggle buy`);
const IDS = words("\\d+ [\\da-f]{24,32}");
const THINGS = words("cart basket bag wishlist account session subscription");
/** Under one of these, as in `/help/subscription/cancel`, a page tells how to do it. */
const MANUALS = words(`
  help(cent(er|re))? support docs? documentation faqs? guides? manual kb knowledgebase howto tutorials? reference
  hilfe aide ayuda`);
/** Parameters that select what the server does. Any value but a plain view counts as an action. */
const DISPATCHERS = words("action act op cmd command", PLATFORM_DISPATCHERS);
const VIEWS = words(`
  (show|view|read|display|list|browse|detail|search)[a-z.]* [a-z]+[.](show|view|display|list)
  index home page article post product category news`);
/** Links carry a forgery token because they change something. */
const TOKENS = words("[a-z]*nonce [a-z]*[cx]srf[a-z]* (form|security|sec)(token|key) token", PLATFORM_TOKENS);
/** Old revisions serve text that the owner has removed; previews serve text not yet published. */
const UNPUBLISHED = words("rev revision(id)? diff preview(id)?", PLATFORM_UNPUBLISHED);
/** A router may carry the whole path in a parameter. */
const ROUTES = words("page view", PLATFORM_ROUTES);

const bare = (text: string) => text.toLowerCase().replace(/\[.*|[-_ ]/gs, "");

function pathActs(pathname: string): boolean {
  const segments = foldPath(pathname)
    .split("/")
    .filter(Boolean)
    .map((segment) => bare(segment.replace(/\.(php|aspx?|ashx|jsp|do|action|cgi|js(on)?)$/, "")));
  // `/2024/05/update` is a dated article, not an update of item 5.
  const isDated = segments.some((segment, i) => /^(19|20)\d\d$/.test(segment) && /^\d\d?$/.test(segments[i + 1] ?? ""));
  const isInManual = segments.slice(0, -2).some((segment) => MANUALS.test(segment));
  const isThing = (segment = "") => !isDated && (IDS.test(segment) || (!isInManual && THINGS.test(segment)));
  return segments.some(
    (segment, i) =>
      ACTS.test(segment) || (VERBS.test(segment) && (isThing(segments[i - 1]) || isThing(segments[i + 1]))),
  );
}

function parameterActs(name: string, value: string): boolean {
  if (DISPATCHERS.test(name)) return value !== "" && !VIEWS.test(value);
  if (UNPUBLISHED.test(name)) return value !== "";
  if (ROUTES.test(name)) return pathActs(`/${value.replaceAll(":", "/")}`);
  return ACTS.test(name) || VERBS.test(name) || TOKENS.test(name);
}

/** Whether a GET of this address looks as if it would do something, or show what is not published. */
export function looksLikeAction(url: Address): boolean {
  return (
    pathActs(url.pathname) ||
    [...new URLSearchParams(url.search)].some(([name, value]) => parameterActs(bare(name), bare(value)))
  );
}
