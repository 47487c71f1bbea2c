// The one model of the page: a tree of what is drawn.
import type { Kind } from "../../text/forms/widgets.ts";

export interface Part {
  element: Element;
  parent?: Part;
  children: (Part | string)[];
  /** Its ARIA role, or the one that it plays without saying so. Empty for a mere box. */
  role: string;
  /** What a visitor does with it. A `link` leads to an address, and a `field` takes a value. */
  use?: "press" | "link" | "tick" | "field";
  field?: Kind;
  box: DOMRect;
  isInline: boolean;
  /** It stands over the page, and not in its flow. */
  isFloating: boolean;
  /** Its text is there for screen readers, or hidden by a trick. It may name a control, and is never quoted. */
  isUnseen: boolean;
  isDisabled: boolean;
  isStruck: boolean;
  /** It belongs to what surrounds every page of the site. */
  isChrome: boolean;
  /** The heading that it stands under. */
  heading?: Part;
}

export const isPart = (child: Part | string): child is Part => typeof child !== "string";
export const isPopup = ({ role }: Part): boolean => role === "menu" || role === "listbox";
export const isDialog = ({ role }: Part): boolean => role === "dialog" || role === "alertdialog";

/** The part itself, and those around it from the inside out. */
export function lineOf(part: Part): Part[] {
  const line = [];
  for (let at: Part | undefined = part; at; at = at.parent) line.push(at);
  return line;
}

/** The part and all under it, in page order. */
export function partsUnder(root: Part): Part[] {
  const parts = [];
  for (const todo = [root]; todo.length > 0; ) {
    const part = todo.pop() as Part;
    parts.push(part);
    for (let i = part.children.length - 1; i >= 0; i--) {
      const child = part.children[i];
      if (child && isPart(child)) todo.push(child);
    }
  }
  return parts;
}

export const tidy = (text: string): string => text.replace(/[\s\u200b\ue000-\uf8ff]+/g, " ").trim();

/** The text under a part, up to about `limit` characters. By default, what the visitor sees of it. */
export function textOf(root: Part, limit: number, isSkipped = (part: Part) => part.isUnseen): string {
  let text = "";
  function add({ children }: Part): void {
    for (const child of children) {
      if (text.length > limit) return;
      if (!isPart(child)) text += child;
      else if (!isSkipped(child)) {
        const gap = child.isInline || text.endsWith(" ") ? "" : " ";
        text += gap;
        add(child);
        text += child.isInline ? "" : " ";
      }
    }
  }
  add(root);
  return tidy(text);
}
