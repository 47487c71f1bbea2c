import { selectAll } from "css-select";
import type { AnyNode, Document, Element, ParentNode } from "domhandler";
import type { ContentSelectors } from "../../core/page-document.ts";
import { ChromeFinder } from "./chrome.ts";
import { isStreamedPart } from "./hidden.ts";
import { type Hints, hintReader } from "./names.ts";
import { type Box, isArticle, isMain, proseOf, type Survey, surveyPage } from "./survey.ts";

export interface MainContent extends Survey {
  /** The parts of the page to convert, in order. */
  roots: ParentNode[];
  /** Whether the owner's selector chose them, in which case nothing in them is second-guessed. */
  isChosen: boolean;
  chrome: Element[];
}

/** A container is taken for the content when it holds this much of the text that is neither chrome nor links. */
const CONTENT_SHARE = 0.85;
/** Fewer links are a breadcrumb trail or a pager. */
const MIN_LISTING_LINKS = 5;

export function findMainContent(
  root: Document,
  url: URL,
  selectors: ContentSelectors = {},
  wholePage = false,
): MainContent {
  const select = (selector: string) => selectAll<AnyNode, Element>(selector, root);
  const survey = surveyPage(root, url, selectors.remove?.flatMap(select) ?? []);
  if (wholePage) return { ...survey, roots: [root], isChosen: true, chrome: [] };
  const chosen = new Set(selectors.main ? select(selectors.main) : []);
  if (chosen.size > 0) return { ...survey, roots: outermostElements(root, chosen), isChosen: true, chrome: [] };

  const hintsOf = hintReader();
  const mains = outermost(survey.boxes, (box) => isMain(box.element) || isStreamedPart(box.element));
  const hasMain = mains.some((box) => isMain(box.element)) && mains.some((box) => box.text > 0);
  const hero = hasMain ? heroOf(survey, mains, hintsOf) : [];
  const boxes = hasMain ? [...hero, ...mains] : survey.boxes;
  const last = boxes.at(-1);
  const finder = new ChromeFinder(survey.total, hasMain && last ? last.start + last.text : survey.total.text, hintsOf);
  finder.search(boxes, hasMain);
  const chrome = finder.found;

  const removed = new Set(chrome);
  const text = hasMain ? sum(boxes, (box) => box.text) : survey.total.text;
  // On a site map or a section's front page, the links are all there is.
  const isOnlyLinks = hasMain && text - sum(chrome, (box) => box.text) <= titleLength(boxes);
  const listing = isOnlyLinks
    ? chrome.filter(({ links }) => links >= MIN_LISTING_LINKS).sort((a, b) => b.links - a.links)[0]
    : undefined;
  for (const box of chrome) if (box !== listing) survey.skipped.add(box.element);
  if (survey.logo && survey.total.titles > 0) survey.skipped.add(survey.logo);

  const content = hasMain ? undefined : contentBox(survey, removed, hintsOf);
  const roots = hasMain ? boxes.map((box) => box.element) : [content?.element ?? root];
  return { ...survey, roots, isChosen: false, chrome: chrome.map((box) => box.element) };
}

const sum = (boxes: Box[], value: (box: Box) => number) => boxes.reduce((total, box) => total + value(box), 0);

function outermost(boxes: Box[], test: (box: Box) => boolean, found: Box[] = []): Box[] {
  for (const box of boxes) {
    if (test(box)) found.push(box);
    else outermost(box.children, test, found);
  }
  return found;
}

function outermostElements(parent: ParentNode, chosen: ReadonlySet<AnyNode>, found: ParentNode[] = []): ParentNode[] {
  for (const child of parent.children) {
    if (!("children" in child)) continue;
    if (chosen.has(child)) found.push(child);
    else outermostElements(child, chosen, found);
  }
  return found;
}

function titleLength(boxes: Box[]): number {
  const titles = outermost(boxes, (box) => box.element.name === "h1");
  return titles.length > 0 ? sum(titles, (box) => box.text) : -1;
}

/** Many themes put the page's title and lead in a band above `<main>`. */
function heroOf({ boxes, total }: Survey, mains: Box[], hintsOf: (element: Element) => Hints): Box[] {
  if (total.titles !== 1 || mains.some((box) => box.titles > 0)) return [];
  return outermost(
    boxes,
    (box) => box.titles > 0 && box.mains === 0 && (box.element.name === "h1" || isBand(box, hintsOf(box.element))),
  );
}

const isBand = (box: Box, hints: Hints) => box.links <= 4 && !hints.links && box.element.name !== "aside";

/** With no landmark: the innermost article or container named as content that has the title and nearly all the prose. */
function contentBox(
  { boxes, total }: Survey,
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
