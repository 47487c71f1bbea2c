// A page's boxes as the model sees them.
import { headingLevel, isArticle, isMain, tagOf } from "../../tree.ts";
import type { Landmarks } from "../landmarks.ts";
import type { Box, TreeMeasures } from "../survey.ts";

export interface Part {
  box: Box;
  parent?: Part;
  /** The nearest part around it that has more text. */
  holder?: Part;
  children: Part[];
  /** Characters of text outside its children, and of those the linked ones. With any, it is a unit. */
  length: number;
  linked: number;
  /** The landmarks take it for content. */
  isMarked: boolean;
  isChrome: boolean;
  inMain: boolean;
  /** The innermost article around it. */
  article?: Box;
  /** The innermost box around it that has the page's title. */
  titled?: Box;
  /** Of a unit: whether it is kept. Of a part, after `applyVerdicts`: whether any of it is. */
  isKept: boolean;
}

export interface PageParts {
  top: Part[];
  /** Whether the landmarks name parts that hold the content. */
  hasRoots: boolean;
  /** Outer ones first. */
  parts: Part[];
  /** What is judged as one, in reading order: a paragraph, a heading, a plain list, a table of data, code. */
  units: Part[];
}

/** Cells with more blocks than this between them are a layout. */
const MAX_BLOCKS_PER_CELL = 4;
const MAX_MEAN_CELL_CHARS = 200;

function isWhole({ element, containers, data, text }: Box): boolean {
  if (element.name === "ul" || element.name === "ol") return containers === 0;
  if (tagOf(element) === "table")
    return data > 1 && containers <= data * MAX_BLOCKS_PER_CELL + 2 && text <= data * MAX_MEAN_CELL_CHARS;
  return headingLevel(element) > 0;
}

export function partsOf({ boxes }: TreeMeasures, { roots, chrome }: Landmarks): PageParts {
  const [rootSet, chromeSet] = [new Set(roots), new Set(chrome)];
  const page: PageParts = { top: [], hasRoots: !!roots, parts: [], units: [] };
  const hasLandmark = (box: Box): boolean =>
    box.children.some((child) => chromeSet.has(child) || rootSet.has(child) || hasLandmark(child));

  function add(box: Box, parent?: Part): Part {
    const isChrome = chromeSet.has(box) || !!parent?.isChrome;
    const isMarked = !isChrome && (rootSet.has(box) || (parent?.isMarked ?? !roots));
    const part: Part = {
      box,
      parent,
      holder: parent && parent.box.text === box.text ? parent.holder : parent,
      children: [],
      length: box.text,
      linked: box.linked,
      isMarked,
      isChrome,
      inMain: !!parent?.inMain || isMain(box.element),
      article: isArticle(box.element) ? box : parent?.article,
      titled: box.titles > 0 ? box : parent?.titled,
      isKept: isMarked,
    };
    page.parts.push(part);
    const inner = box.children.length > 0 && isWhole(box) && !hasLandmark(box) ? [] : box.children;
    for (const child of inner) {
      part.length -= child.text;
      part.linked -= child.linked;
    }
    if (part.length > 0) page.units.push(part);
    for (const child of inner) part.children.push(add(child, part));
    return part;
  }
  page.top = boxes.map((box) => add(box));
  return page;
}

/** A unit's own text nodes, up to about `limit` characters. */
export function textOfUnit({ box, children }: Part, texts: string[], limit: number): string {
  let text = "";
  for (let at = box.firstText, next = 0; at < box.endText && text.length < limit; ) {
    const child = children[next]?.box;
    if (child && child.firstText <= at) {
      at = Math.max(at, child.endText);
      next++;
    } else text += text ? ` ${texts[at++]}` : texts[at++];
  }
  return text.length > limit ? text.slice(0, limit) : text;
}
