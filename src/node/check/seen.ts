// What was seen of a page's tools, by running it or by reading it. The rules need not know which.
import type { Document } from "domhandler";
import type { CheckedTool } from "./report.ts";

export interface SeenTool extends CheckedTool {
  /** Parts that a script computes, which reading cannot judge. */
  unknown?: ("description" | "inputSchema" | "annotations")[];
}

/** A registration that the browser turned down. */
export interface Refusal {
  name: string;
  description: string;
  where: string;
  error: { name: string; message: string };
}

export interface Seen {
  tools: SeenTool[];
  refusals: Refusal[];
  /** The page first, then its same-origin frames and its shadow roots. */
  documents: { root: Document; url: URL }[];
  /** Scripts that the CSP stopped: addresses, or `inline`. */
  blockedScripts: string[];
  /** Chromium's verdict on each origin-trial token. */
  tokenStatus: Map<string, string>;
}

const MAX_TOOLS = 500;

/** By name, whatever order the host keeps. */
export const inOrder = (tools: SeenTool[]): SeenTool[] =>
  tools.toSorted((a, b) => (a.name < b.name ? -1 : 1)).slice(0, MAX_TOOLS);

export function hintsOf(given: Record<string, unknown> = {}): CheckedTool["annotations"] {
  return {
    readOnlyHint: !!given.readOnlyHint,
    untrustedContentHint: !!given.untrustedContentHint,
    consequentialHint: !!given.consequentialHint,
  };
}
