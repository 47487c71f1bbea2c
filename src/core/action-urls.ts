// Two guesses about an address: whether opening it may write, and whether the crawl should stay off it.
import { type Address, foldPath } from "./paths.ts";
import {
  PLATFORM_AREAS,
  PLATFORM_DISPATCHERS,
  PLATFORM_PLUMBING,
  PLATFORM_ROUTES,
  PLATFORM_TOKENS,
  PLATFORM_UNPUBLISHED,
} from "./platform-parameters.ts";

const words = (list: string, more: string[] = []) =>
  new RegExp(`^(${[...list.trim().split(/\s+/), ...more].join("|")})$`);

/** Acts wherever it stands. */
const ACTS = words(`
  (user|customer|account)?(log|sign)(out|off) addto(cart|basket|bag|wishlist|compare) removefrom(cart|basket|bag|wishlist) removeitem
  emptycart clearcart unsubscribe optout deleteaccount abmelden deconnexion cerrarsesion`);
/** Acts on a thing named beside it, as in `/posts/7/delete` or `/cart/add`; alone it may be a page about that word. */
const VERBS = words(`
  add remove delete del destroy trash purge clear empty update change lock unlock revert restore vote upvote
  downvote like unlike follow unfollow subscribe cancel approve reject confirm activate deactivate toggle buy
  accept decline revoke unpublish unarchive unwatch reopen dismiss resend markread markasread`);
/** These act too, but public pages are often named so. */
const DOUBTFUL_VERBS = words(`
  archive publish close enable disable join leave send save reset star unstar pin unpin ban unban block unblock
  complete done duplicate refund merge`);
/** It opens a form, which is no page to publish, and changes nothing yet. */
const EDITS = words("edit");
const IDS = words("\\d+ [\\da-f]{24,32}");
const THINGS = words("cart basket bag wishlist account session subscription");
/** Under one of these, as in `/help/subscription/cancel`, a page tells how to do it. */
const MANUALS = words(`
  help(cent(er|re))? support docs? documentation faqs? guides? manual kb knowledgebase howto tutorials? reference
  hilfe aide ayuda`);
/** Under one of these, a verb is the name of a command. */
const REFERENCES = words("cli commands? functions? methods? sql tags? categor(y|ies) topics? blog");
/** Parameters that select what the server does. */
const DISPATCHERS = words("action act op cmd command", PLATFORM_DISPATCHERS);
const VIEWS = words(`
  (show|view|read|display|list|browse|detail|search)[a-z.]* [a-z]+[.](show|view|display|list)
  index home page article post product category news`);
/** They only show something, though nothing to publish. */
const LOOKS = words(`
  (get|fetch|load|find)[a-z.]* edit history revisions? diff info raw print preview compose recent backlinks? source
  media credits help export[a-z]* log`);
const AREAS = words(PLATFORM_AREAS.join(" "));
/** Links carry a forgery token because they change something. */
const TOKENS = words("[a-z]*nonce [a-z]*[cx]srf[a-z]* (form|security|sec)(token|key) token", PLATFORM_TOKENS);
/** Old revisions serve text that the owner has removed; previews serve text not yet published. */
const UNPUBLISHED = words("rev revision(id)? diff preview(id)?", PLATFORM_UNPUBLISHED);
/** A router may carry the whole path in a parameter. */
const ROUTES = words("page view", PLATFORM_ROUTES);

/** `//other.test`, with or without a scheme, or `www.other.test`. */
const NAMED_HOST = /(?:\bhttps?:[/\\]*|(?<![\w/:])[/\\]{2}|(?<![\w/.@-])(?=www\.))([^\s/\\?#&"'<>()[\]]+)/gi;

const bare = (text: string) => text.toLowerCase().replace(/\[.*|[-_ ]/gs, "");

const segmentsOf = (pathname: string) =>
  foldPath(pathname)
    .split("/")
    .filter(Boolean)
    .map((segment) => bare(segment.replace(/\.(php|aspx?|ashx|jsp|do|action|cgi|js(on)?)$/, "")));

/** `/2024/05/update` is a dated article, not an update of item 5. */
const isDated = (segments: string[]) =>
  segments.some((segment, i) => /^(19|20)\d\d$/.test(segment) && /^\d\d?$/.test(segments[i + 1] ?? ""));

function pathActs(pathname: string, verbs: RegExp[]): boolean {
  const segments = segmentsOf(pathname);
  const isInManual = segments.slice(0, -2).some((segment) => MANUALS.test(segment));
  const isThing = (segment = "") => !isDated(segments) && (IDS.test(segment) || (!isInManual && THINGS.test(segment)));
  const isVerb = (segment: string) => verbs.some((verb) => verb.test(segment));
  return segments.some(
    (segment, i) => ACTS.test(segment) || (isVerb(segment) && (isThing(segments[i - 1]) || isThing(segments[i + 1]))),
  );
}

/** As in `/posts/my-post/delete`, `/tasks/7/done` and `/delete.php?id=7`. */
function endsInVerb({ pathname, search }: Address): boolean {
  const segments = segmentsOf(pathname);
  const [before = "", last = ""] = ["", ...segments].slice(-2);
  const isSure = VERBS.test(last);
  if ((!isSure && !DOUBTFUL_VERBS.test(last)) || isDated(segments)) return false;
  if (IDS.test(before) || /[?&](\w*_)?(id|[a-z]+Id)=/.test(search)) return true;
  const isNamed = segments.some((segment) => MANUALS.test(segment) || REFERENCES.test(segment));
  return isSure && !isNamed && (segments.length > 2 || search !== "");
}

function parameterWrites(given: string, text: string): boolean {
  if (PLATFORM_PLUMBING.includes(given)) return false;
  const [name, value] = [bare(given), bare(text)];
  const namesVerb = () => text.split(/[^a-z]+/i).some((word) => ACTS.test(bare(word)) || VERBS.test(bare(word)));
  if (AREAS.test(name)) return namesVerb() || /\.(save|publish)/.test(value);
  // `do[save]=1` names what to do in its brackets, and `op[subject]=~` is a filter.
  const inBrackets = bare(/\[(.*?)]/.exec(given)?.[1] ?? "");
  if (DISPATCHERS.test(name) && inBrackets) return VERBS.test(inBrackets) || DOUBTFUL_VERBS.test(inBrackets);
  if (DISPATCHERS.test(name)) return /[a-z]/.test(value) && !VIEWS.test(value) && !LOOKS.test(value);
  if (ROUTES.test(name)) return pathActs(`/${value.replaceAll(":", "/")}`, [VERBS]);
  return ACTS.test(name) || VERBS.test(name) || TOKENS.test(name);
}

/** Whether a GET of this address looks as if it would change something. The visitor is asked about those. */
export function looksLikeWrite(url: Address): boolean {
  return (
    pathActs(url.pathname, [VERBS]) ||
    endsInVerb(url) ||
    [...new URLSearchParams(url.search)].some(([name, value]) => parameterWrites(name, value))
  );
}

function parameterActs(name: string, value: string): boolean {
  if (DISPATCHERS.test(name) || AREAS.test(name)) return value !== "" && !VIEWS.test(value);
  if (UNPUBLISHED.test(name)) return value !== "";
  if (ROUTES.test(name)) return pathActs(`/${value.replaceAll(":", "/")}`, [VERBS, EDITS]);
  return [ACTS, VERBS, EDITS, TOKENS].some((list) => list.test(name));
}

/** Whether this address is no page to crawl or publish: it does something, or shows a form or an old revision. */
export function looksLikeAction(url: Address): boolean {
  return (
    pathActs(url.pathname, [VERBS, EDITS]) ||
    (url.search !== "" && endsInVerb(url)) ||
    [...new URLSearchParams(url.search)].some(([name, value]) => parameterActs(bare(name), bare(value)))
  );
}

/** The hosts other than `host` whose addresses stand in a text. */
export function otherHostsIn(text: string, host: string): string[] {
  return [...text.matchAll(NAMED_HOST)]
    .map(([, named = ""]) => named.toLowerCase().replace(/[.,;!]+$/, ""))
    .filter((named) => named !== host && /[.:]/.test(named));
}
