// What a page's own markup says of where its content is.
import type { Element } from "domhandler";
import { isArticle, isMain } from "../tree.ts";
import { ChromeFinder } from "./chrome.ts";
import { type Hints, hintReader } from "./names.ts";
import { type Box, proseOf, type TreeMeasures } from "./survey.ts";

export interface Landmarks {
  /** Where the content is. Absent: anywhere. */
  roots?: Box[];
  chrome: Box[];
}

/** A container is taken for the content when it holds this much of the text that is neither chrome nor links. */
const CONTENT_SHARE = 0.85;
/** Fewer links are a breadcrumb trail or a pager. */
const MIN_LISTING_LINKS = 5;
const MAX_BAND_LINKS = 4;
/** A `<main>` with less of the page's prose is a teaser, or was closed too soon. */
const LEAST_MAIN_SHARE = 0.2;

export function readLandmarks(survey: TreeMeasures): Landmarks {
  const hintsOf = hintReader();
  const mains = outermost(survey.boxes, (box) => isMain(box.element));
  const finderUpTo = (end: number) => new ChromeFinder(survey.total, end, hintsOf);
  const anywhere = (): Landmarks & { prose: number } => {
    const finder = finderUpTo(survey.total.text);
    finder.search(survey.boxes, false);
    const content = contentBox(survey, new Set(finder.found), hintsOf);
    return {
      roots: content && [content],
      chrome: finder.found,
      prose: proseOf(survey.total) - sum(finder.found, proseOf),
    };
  };
  const last = mains.at(-1);
  if (!last || mains.every((box) => box.text === 0)) return anywhere();
  const isSlight = (prose: number) =>
    sum(mains, proseOf) < prose * LEAST_MAIN_SHARE && sum(mains, (box) => box.links) < MIN_LISTING_LINKS;
  const without = isSlight(proseOf(survey.total)) ? anywhere() : undefined;
  if (without && isSlight(without.prose)) return without;

  const roots = [...heroOf(survey, mains, hintsOf), ...mains];
  const finder = finderUpTo(last.start + last.text);
  finder.search(roots, true);
  const chrome = finder.found;
  // On a site map or a section's front page, the links are all there is.
  const isOnlyLinks = sum(roots, (box) => box.text) - sum(chrome, (box) => box.text) <= titleLength(roots);
  const listing =
    isOnlyLinks && chrome.filter(({ links }) => links >= MIN_LISTING_LINKS).sort((a, b) => b.links - a.links)[0];
  return { roots, chrome: chrome.filter((box) => box !== listing) };
}

const sum = (boxes: Box[], value: (box: Box) => number) => boxes.reduce((total, box) => total + value(box), 0);

function outermost(boxes: Box[], test: (box: Box) => boolean, found: Box[] = []): Box[] {
  for (const box of boxes) {
    if (test(box)) found.push(box);
    else outermost(box.children, test, found);
  }
  return found;
}

function titleLength(boxes: Box[]): number {
  const titles = outermost(boxes, (box) => box.element.name === "h1");
  return titles.length > 0 ? sum(titles, (box) => box.text) : -1;
}

/** Many themes put the page's title and lead in a band above `<main>`. */
function heroOf({ boxes, total }: TreeMeasures, mains: Box[], hintsOf: (element: Element) => Hints): Box[] {
  if (total.titles !== 1 || mains.some((box) => box.titles > 0)) return [];
  return outermost(
    boxes,
    (box) => box.titles > 0 && box.mains === 0 && (box.element.name === "h1" || isBand(box, hintsOf(box.element))),
  );
}

const isBand = (box: Box, hints: Hints) => box.links <= MAX_BAND_LINKS && !hints.links && box.element.name !== "aside";

/** With no landmark: the innermost article or container named as content that has the title and nearly all the prose. */
function contentBox(
  { boxes, total }: TreeMeasures,
  removed: Set<Box>,
  hintsOf: (element: Element) => Hints,
): Box | undefined {
  const kept = new Map<Box, { prose: number; titles: number }>();
  function lostIn(children: Box[]): { prose: number; titles: number } {
    const lost = { prose: 0, titles: 0 };
    for (const box of children) {
      const inner = removed.has(box) ? { prose: proseOf(box), titles: box.titles } : lostIn(box.children);
      if (box.children.length > 0)
        kept.set(box, { prose: proseOf(box) - inner.prose, titles: box.titles - inner.titles });
      lost.prose += inner.prose;
      lost.titles += inner.titles;
    }
    return lost;
  }
  const lost = lostIn(boxes);
  const prose = proseOf(total) - lost.prose;
  const holdsContent = (box: Box) => {
    const own = kept.get(box);
    return !!own && own.prose > 0 && own.prose >= prose * CONTENT_SHARE && own.titles === total.titles - lost.titles;
  };
  let content: Box | undefined;
  for (let box = boxes.find(holdsContent); box; box = box.children.find(holdsContent)) {
    if (isArticle(box.element) || hintsOf(box.element).content) content = box;
    // With no title to hold on to, going further in could leave the page's headings or its lists of links behind.
    if (content && total.titles === lost.titles) break;
  }
  return content;
}
