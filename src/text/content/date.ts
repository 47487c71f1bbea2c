import type { Element } from "domhandler";
import { isObject } from "../../core/json.ts";
import { isoDay } from "../days.ts";
import { closest, findElement, headingLevel, isArticle, parentOf, rawText } from "../tree.ts";
import type { MainContent } from "./main-content.ts";

const DATE_METAS = `article:published_time og:published_time citation_publication_date citation_date dcterms.issued
  dc.date.issued dcterms.created pubdate publishdate publish_date parsely-pub-date dc.date date`.split(/\s+/);
const OTHER_PEOPLES = /comment|review|answer|reply|related/i;
const NOT_PUBLICATION = /updated|modified|edited|lastmod|revision|event|start|end\b/i;
/** A page gives its own date early; later ones belong to its comments or to the posts it lists. */
const MAX_CANDIDATES = 200;

/** The day of publication as the page writes it, with no shift of time zone. */
export function publishedDate(
  content: MainContent,
  meta: Map<string, string>,
  jsonLd: { value: unknown }[],
  url: URL,
): string | undefined {
  const declared = [
    ...jsonLd.flatMap(({ value }) => declaredDates(value)),
    ...DATE_METAS.map((name) => meta.get(name)),
  ];
  return (
    declared.map(isoDay).find(Boolean) ??
    markedDate(content) ??
    isoDay(/\/(\d{4}[/-]\d\d[/-]\d\d)[/-]./.exec(url.pathname)?.[1])
  );
}

/** Only the page's own entities count: those nested in them are its comments, reviews or list items. */
function declaredDates(value: unknown): string[] {
  const entities = [value]
    .flat()
    .flatMap((item) => (isObject(item) ? [item, item["@graph"], item.mainEntity].flat() : []));
  const dates = entities.flatMap((entity) =>
    isObject(entity) &&
    typeof entity.datePublished === "string" &&
    !/Comment|"Review|Answer|WebSite/.test(JSON.stringify(entity["@type"]) ?? "")
      ? [entity.datePublished]
      : [],
  );
  return new Set(dates.map(isoDay)).size > 2 ? [] : dates;
}

function markedDate({ described, roots, skipped }: MainContent): string | undefined {
  const inside = new Set<unknown>(roots);
  const namesOf = ({ attribs }: Element) => `${attribs.class} ${attribs.itemprop}`;
  const isForeign = (element: Element) =>
    skipped.has(element) ||
    (element.name !== "body" && element.name !== "article" && OTHER_PEOPLES.test(namesOf(element)));
  const candidates = described
    .filter((element) => element.name === "time" || element.attribs.itemprop === "datePublished")
    .slice(0, MAX_CANDIDATES)
    .flatMap((element) => {
      const day = isoDay(element.attribs.datetime ?? element.attribs.content ?? rawText(element));
      const boundary = closest(element, (outer) => inside.has(outer) || isForeign(outer));
      const isInside = boundary ? inside.has(boundary) : roots.some((root) => root.type === "root");
      const parent = parentOf(element) ?? element;
      const isStated = /publish|pubdate/i.test(namesOf(element)) || element.attribs.pubdate !== undefined;
      if (!day || !isInside || (!isStated && NOT_PUBLICATION.test(namesOf(element) + namesOf(parent)))) return [];
      const article = closest(element, isArticle);
      const isByline = !!closest(
        element,
        (outer) => outer.name === "header" || /date|meta|byline|post/i.test(namesOf(outer)),
      );
      return isStated || article || isByline ? [{ day, isStated, article }] : [];
    });
  const first = candidates.find(({ isStated }) => isStated) ?? candidates[0];
  if (!first) return undefined;
  const isList = first.article
    ? !hasTitle(first.article) &&
      (candidates.some(({ article }) => article !== first.article) || isLinkedTeaser(first.article))
    : new Set(candidates.map(({ day }) => day)).size > 2;
  return isList ? undefined : first.day;
}

const hasTitle = (article: Element) => !!findElement(article, ({ name }) => name === "h1");

/** An archive shows a post under a title that links to the post's own page. */
function isLinkedTeaser(article: Element): boolean {
  const title = findElement(article, (element) => headingLevel(element) > 0);
  return !!title && !!findElement(title, ({ name, attribs }) => name === "a" && /^[^#]/.test(attribs.href ?? ""));
}
