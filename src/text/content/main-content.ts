import { selectAll } from "css-select";
import type { AnyNode, Document, Element, ParentNode } from "domhandler";
import type { ContentSelectors } from "../../core/page-document.ts";
import { closest } from "../tree.ts";
import { applyVerdicts } from "./model/apply.ts";
import { judgeUnits } from "./model/judge.ts";
import type { Part } from "./model/parts.ts";
import { readShown } from "./shown.ts";
import type { TreeMeasures } from "./survey.ts";

export interface MainContent extends TreeMeasures {
  /** The parts of the page to convert, in order. */
  roots: ParentNode[];
  /** Whether the owner's selector chose them, in which case nothing in them is second-guessed. */
  isChosen: boolean;
  chrome: Element[];
  /** Characters of text that the roots lack, but for menus. */
  leftOut: number;
}

export function findMainContent(
  root: Document,
  url: URL,
  selectors: ContentSelectors = {},
  wholePage = false,
): MainContent {
  const select = (selector: string) => selectAll<AnyNode, Element>(selector, root);
  const { survey, page, chrome } = readShown(root, url, {
    removed: selectors.remove?.flatMap(select) ?? [],
    readsAllButtons: wholePage,
  });
  if (wholePage) return { ...survey, roots: [root], isChosen: true, chrome: [], leftOut: 0 };
  const chosen = new Set(selectors.main ? select(selectors.main) : []);
  if (chosen.size > 0)
    return { ...survey, roots: outermostElements(root, chosen), isChosen: true, chrome: [], leftOut: 0 };

  judgeUnits(page, survey, url);
  const leftOut = page.units.reduce((sum, unit) => sum + (unit.isKept ? 0 : lossOf(unit)), 0);
  const roots = applyVerdicts(page, survey.skipped);
  // A callout's title may be hidden from screen readers, which get its label.
  for (const { title } of survey.callouts.values()) if (title) survey.skipped.delete(title);
  if (survey.logo && survey.total.titles > 0) survey.skipped.add(survey.logo);
  return {
    ...survey,
    roots: page.hasRoots ? roots : [root],
    isChosen: false,
    leftOut,
    chrome: chrome.map((box) => box.element),
  };
}

/** Links are a menu unless they lie where the content is. */
function lossOf({ length, linked, inMain, isMarked, box }: Part): number {
  const isBeside = closest(box.element, ({ name }) => name === "nav" || name === "footer");
  return isBeside ? 0 : inMain || isMarked ? length : length - linked;
}

function outermostElements(parent: ParentNode, chosen: ReadonlySet<AnyNode>, found: ParentNode[] = []): ParentNode[] {
  for (const child of parent.children) {
    if (!("children" in child)) continue;
    if (chosen.has(child)) found.push(child);
    else outermostElements(child, chosen, found);
  }
  return found;
}
