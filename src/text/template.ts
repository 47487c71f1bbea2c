import type { PageDraft } from "./page.ts";

/** What a site repeats around its content. */
export interface Template {
  version: 1;
  blocks: string[];
}

export function learnTemplate(_drafts: PageDraft[]): Template {
  return { version: 1, blocks: [] };
}
