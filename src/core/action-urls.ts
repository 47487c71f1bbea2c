import { type Address, foldPath } from "./paths.ts";

const words = (list: string) => new RegExp(`^(${list.trim().split(/\s+/).join("|")})$`);

/** Acts wherever it stands. */
const ACTS = words(`
  (user|customer|account)?(log|sign)(out|off) addto(cart|basket|bag|wishlist|compare) removefrom(cart|basket|bag|wishlist) removeitem
  emptycart clearcart unsubscribe optout deleteaccount abmelden deconnexion cerrarsesion`);
/** Acts on a thing named beside it, as in `/posts/7/delete` or `/cart/add`; alone it may be a page about that word. */
const VERBS = words(`
  add remove delete del destroy trash purge clear empty edit update change lock unlock revert restore vote upvote
  downvote like unlike follow unfollow subscribe cancel approve reject confirm activate deactivate toggle buy`);
const THINGS = words("\\d+ [\\da-f]{24,32} cart basket bag wishlist account session subscription");
/** Parameters that select what the server does. Any value but a plain view counts as an action. */
const DISPATCHERS = words("action act do op cmd command task wcajax");
const VIEWS = words(`
  (show|view|read|display|list|browse|detail|search)[a-z.]* [a-z]+[.](show|view|display|list)
  index home page article post product category news`);
/** Links carry a forgery token because they change something. */
const TOKENS = words("[a-z]*nonce [a-z]*[cx]srf[a-z]* (authenticity|form|security|sec)(token|tok|key) token sesskey");
/** Old revisions serve text that the owner has removed; previews serve text not yet published. */
const UNPUBLISHED = words("rev2? revision(id)? oldid diff preview(id)? replytocom");

const bare = (text: string) => text.toLowerCase().replace(/\[.*|[-_ ]/gs, "");

function pathActs(pathname: string): boolean {
  const segments = foldPath(pathname)
    .split("/")
    .filter(Boolean)
    .map((segment) => bare(segment.replace(/\.(php|aspx?|ashx|jsp|do|action|cgi|js(on)?)$/, "")));
  // `/2024/05/update` is a dated article, not an update of item 5.
  const isDated = segments.some((segment, i) => /^(19|20)\d\d$/.test(segment) && /^\d\d?$/.test(segments[i + 1] ?? ""));
  const isThing = (segment = "") => !isDated && THINGS.test(segment);
  return segments.some(
    (segment, i) =>
      ACTS.test(segment) || (VERBS.test(segment) && (isThing(segments[i - 1]) || isThing(segments[i + 1]))),
  );
}

function parameterActs(name: string, value: string): boolean {
  if (DISPATCHERS.test(name)) return value !== "" && !VIEWS.test(value);
  if (UNPUBLISHED.test(name)) return value !== "";
  // A router may carry the whole path in a parameter: `?route=account/logout`.
  if (/^(route|r|page|mode|view|controller|title)$/.test(name)) return pathActs(`/${value.replaceAll(":", "/")}`);
  return ACTS.test(name) || VERBS.test(name) || TOKENS.test(name);
}

/** Whether a GET of this address looks as if it would do something, or show what is not published. */
export function looksLikeAction(url: Address): boolean {
  return (
    pathActs(url.pathname) ||
    [...new URLSearchParams(url.search)].some(([name, value]) => parameterActs(bare(name), bare(value)))
  );
}
