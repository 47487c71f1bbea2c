import type { Element } from "domhandler";
import { findElement, isBlock, isElement } from "../../tree.ts";
import type { PageParts, Part } from "./parts.ts";

/** Turns the units' verdicts into elements to convert, and adds to `skipped` what to leave out of them. */
export function applyVerdicts({ top, units }: PageParts, skipped: Set<Element>): Element[] {
  /** Whether it has text to keep. Afterwards `isKept` says so. */
  function settle(part: Part): boolean {
    const keepsOwn = part.length > 0 && part.isKept;
    let keepsInner = false;
    for (const child of part.children) keepsInner = settle(child) || keepsInner;
    // Pictures have no verdict. They follow the landmarks, unless all text around them goes.
    part.isKept = keepsOwn || keepsInner || (part.box.text === 0 && part.isMarked);
    if (part.length > 0 && !keepsOwn && keepsInner) skipInline(part.box.element);
    return keepsOwn || keepsInner;
  }

  function skipInline({ children }: Element): void {
    for (const child of children)
      if (isElement(child) && !isBlock(child) && !child.attribs.role && !findElement(child, isBlock))
        skipped.add(child);
  }

  const roots: Element[] = [];
  function collect(part: Part, isInRoot: boolean): void {
    const isRoot = !isInRoot && part.isKept && (part.isMarked || part.children.length === 0 || hasOwnText.has(part));
    if (isRoot) roots.push(part.box.element);
    if (!part.isKept && (isInRoot || part.box.text > 0)) skipped.add(part.box.element);
    else for (const child of part.children) collect(child, isInRoot || isRoot);
  }
  const hasOwnText = new Set(units.filter(({ isKept }) => isKept));
  for (const part of top) settle(part);
  for (const part of top) collect(part, false);
  return roots;
}
