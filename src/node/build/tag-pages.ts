import { isTaggedPath } from "../../edge/inject/rules.ts";
import type { Plan } from "../../edge/plan.ts";
import { isHiddenName } from "../http/folder-server.ts";
import { pathOfFile } from "../indexing/crawl/folder-pages.ts";
import { withoutTag, withTag } from "./page-tag.ts";
import type { Tree } from "./tree.ts";

export interface Tagging {
  tagged: number;
  /** The files that got no tag, by the reason. */
  skipped: Map<string, string[]>;
}

export function isPageFile(tree: Tree, file: string): boolean {
  return /\.html?$/i.test(file) && !file.split("/").some(isHiddenName) && !!tree.stat(file)?.isFile();
}

/** Gives each page today's tag, and takes it from those that may no longer have one. */
export function tagPages(pages: string[], source: Tree, out: Tree, plan: Plan): Tagging {
  const tagging: Tagging = { tagged: 0, skipped: new Map() };
  for (const file of pages) {
    const original = withoutTag(source.read(file) ?? Buffer.of());
    const wantsTag = isTaggedPath(plan, { pathname: pathOfFile(file, plan.base), search: "" });
    const { page, skipped } = wantsTag ? withTag(original, plan) : { page: original, skipped: undefined };
    out.write(file, page);
    if (skipped) tagging.skipped.set(skipped, [...(tagging.skipped.get(skipped) ?? []), file]);
    else if (wantsTag) tagging.tagged++;
  }
  return tagging;
}
