// What a page's text lacks, and how to get it.
import type { PageDocument } from "../../core/page-document.ts";
import { saysLoading } from "../../text/loading.ts";

export const LOADING_NOTE = "The page seems to be still loading, so text may be missing.";
export const WHOLE_PAGE_HINT = "For all of it, read the page with wholePage: true.";

export function gapsIn({ markdown, leftOut }: PageDocument, hint = WHOLE_PAGE_HINT): (string | undefined)[] {
  return [
    saysLoading(markdown) ? LOADING_NOTE : undefined,
    leftOut ? `About ${leftOut}% of the page's text was left out, as it did not look like content. ${hint}` : undefined,
  ];
}

export const joinNotes = (...notes: (string | undefined)[]): string => [...new Set(notes)].filter(Boolean).join(" ");
