// Finds where a list goes on. A link to the next chapter or post is no such thing, even with `rel="next"`.
import type { Document, Element } from "domhandler";
import { findAll } from "domutils";
import { closest, oneLine, rawText } from "../text/tree.ts";
import { spellingOf } from "./addresses.ts";

const PAGER = /pagina|pager|paging|page-?(nav|numbers|links)/i;
const SAYS_NEXT =
  /^(((go to )?next|older|more|load more|show more)( (page|posts|entries|results|items))?|weiter|nächste( seite)?|(page )?suivante?|siguiente|successiv[ao]|próxim[ao]|volgende|次へ|次のページ|下一[页頁]|다음)?[ ›»→>]*$/i;
const PAGE_PARAMETER = /(^|[-_[])(paged?|pg|seite|pagina)(_?(no|num|number))?]?$|^p$/i;
const PAGE_IN_PATH = /\/(?:page|seite|pagina)[/-]?(\d+)\/?$/i;
/** Spares most links of a page the cost of parsing their address. */
const MAY_BE_PAGED = /^[^#]*(\?|\d(\/|\.html?)?(#|$))/;
/** WordPress names a post with it, and others a page of a list. */
const AMBIGUOUS_PARAMETER = "p";

interface Place {
  /** The address without its page number. */
  list: string;
  number: number;
  parameter?: string;
}

function placeOf(url: URL): Place {
  const query = new URLSearchParams([...url.searchParams].filter(([, value]) => value));
  const [parameter, value] = [...query].find(([name, value]) => PAGE_PARAMETER.test(name) && /^\d+$/.test(value)) ?? [];
  if (parameter) query.delete(parameter);
  const pathname = url.pathname.replace(PAGE_IN_PATH, "").replace(/\/(index\.\w+)?$/, "");
  const number = Number(value ?? PAGE_IN_PATH.exec(url.pathname)?.[1] ?? 1);
  return { list: spellingOf({ pathname, search: `${query}` }), number, parameter };
}

const isInPager = (link: Element) =>
  !!closest(link, ({ attribs }) => PAGER.test(`${attribs.class} ${attribs.id} ${attribs["aria-label"]}`));

const isDisabled = (link: Element) =>
  !!closest(
    link,
    ({ attribs }) => attribs["aria-disabled"] === "true" || /(^|\s)disabled(\s|$)/.test(attribs.class ?? ""),
  );

/** How sure it is that `link` leads on through the list at `url`: 0 for not at all. */
function certaintyOf(link: Element, target: URL, url: URL, here: Place): number {
  const there = placeOf(target);
  if (there.list === here.list && there.number <= here.number) return 0;
  const label = oneLine(link.attribs["aria-label"] ?? (rawText(link).trim() || link.attribs.title) ?? "");
  const isDeclared = /(^|\s)next(\s|$)/i.test(link.attribs.rel ?? "");
  const saysNext = label ? SAYS_NEXT.test(label) : isDeclared;
  const inPager = isInPager(link);
  const isNumberedNext = there.list === here.list && there.number === here.number + 1;
  if (isNumberedNext && (inPager || there.parameter !== AMBIGUOUS_PARAMETER)) return isDeclared || saysNext ? 3 : 1;
  // By offset, by cursor, or with the list's defaults spelt out.
  const isSamePath = target.pathname === url.pathname && there.parameter !== AMBIGUOUS_PARAMETER;
  if (isDeclared && (isSamePath || (inPager && saysNext))) return 2;
  // An arrow alone may lead to the last page.
  return inPager && saysNext && /\p{L}/u.test(label) ? 2 : 0;
}

/** The path and query of the next page of the list that this page shows. */
export function nextPageOf(root: Document, url: URL): string | undefined {
  const elements = findAll(({ name, attribs }) => /^(a|link|base)$/.test(name) && !!attribs.href, root.children);
  const baseHref = elements.find(({ name }) => name === "base")?.attribs.href ?? "";
  const base = URL.canParse(baseHref, url.href) ? new URL(baseHref, url) : url;
  const here = placeOf(url);
  let best: { certainty: number; target: URL } | undefined;
  for (const link of elements) {
    const { href = "", rel } = link.attribs;
    const isCandidate = /next/i.test(rel ?? "") || (link.name === "a" && MAY_BE_PAGED.test(href));
    if (!isCandidate || !URL.canParse(href, base.href)) continue;
    const target = new URL(href, base);
    const certainty = target.origin === url.origin ? certaintyOf(link, target, url, here) : 0;
    if (certainty > (best?.certainty ?? 0) && !isDisabled(link)) best = { certainty, target };
  }
  return best && best.target.pathname + best.target.search;
}
