import type { ParentNode } from "domhandler";
import { ToolError } from "../core/errors.ts";

/** The depth at which Chromium's own parser stops nesting. It keeps every tree walk within the stack. */
export const MAX_NESTING = 512;
/** Opening and closing tags together. Bounds the tree's memory, which the size of the HTML alone does not. */
export const MAX_TAGS = 1_000_000;

export function tooLarge(reason: string): ToolError {
  return new ToolError("too_large", `This page cannot be read as text: ${reason}. Open it in a browser instead.`);
}

export function checkTreeSize(depth: number, tags: number): void {
  if (depth > MAX_NESTING) throw tooLarge(`its elements nest more than ${MAX_NESTING} deep`);
  if (tags > MAX_TAGS) throw tooLarge(`it has more than ${MAX_TAGS} tags`);
}

/** For a tree whose parts were moved after they were read. */
export function checkNesting(parent: ParentNode, depth = 0): void {
  checkTreeSize(depth, 0);
  for (const child of parent.children) if ("children" in child) checkNesting(child, depth + 1);
}
