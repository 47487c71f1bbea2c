// What the admin port and the dashboard say to each other. Both ship together, so none of it is public.
import type { JsonObject, JsonSchema } from "../../core/json.ts";
import type { ListedRow, Listing, RowEdits } from "../../core/listing.ts";
import type { ToolOverride, ToolSpec } from "../../core/tool.ts";
import type { CrawlProgress, CrawlReport } from "../indexing/crawl/report.ts";

/** A `fact` is any row that a pack lists and can edit. */
export type Change =
  | { set: "enabled" | "usage" | "misses"; on: boolean }
  | { set: "pack" | "tool" | "fact"; id: string; on: boolean }
  /** An empty text restores the tool's own. */
  | { set: "toolText"; id: string; name: string; description: string }
  | { set: "factName"; id: string; name: string }
  | { set: "factRemoved"; id: string };

export interface ConsoleState {
  title?: string;
  /** The home page's public address. */
  home: string;
  enabled: boolean;
  /** Without a trial token or the polyfill, only browsers that have WebMCP switched on see tools. */
  reachesStockBrowsers: boolean;
  mcpEndpoint?: string;
  config: { path: string; revision: string; problem?: string };
  packs: { id: string; summary: string; on: boolean }[];
  tools: ListedTool[];
  overrides: Record<string, ToolOverride>;
  index: {
    /** False where the snapshot comes ready-made. */
    crawls: boolean;
    snapshot?: string;
    pageCount: number;
    progress?: CrawlProgress;
    failure?: string;
    finishedAt?: string;
  };
  usage: { enabled: boolean; misses: boolean; retentionDays: number; failure?: string };
}

export interface ListedTool extends Pick<ToolSpec, "name" | "description" | "inputSchema" | "effect" | "paths"> {
  id: string;
  pack: string;
  /** The server can answer it. Others are tried in Chromium. */
  onServer: boolean;
  hidden: boolean;
}

export interface BrowserTool {
  name: string;
  description: string;
  inputSchema?: JsonSchema;
  readOnly: boolean;
}

export interface Trial {
  tool: string;
  input: JsonObject;
  /** The page to try it on, in Chromium. */
  path?: string;
  /** Answers the confirmation prompt with Allow. */
  mayWrite?: boolean;
}

export interface TrialResult {
  result: unknown;
  ms: number;
}

export interface ShownRow extends Omit<ListedRow, "edits"> {
  can: Record<keyof RowEdits, boolean>;
}

export type Found = (Listing<ShownRow> & { pack: string })[];

export type IndexReport = CrawlReport | null;

export interface ReadPage {
  path: string;
  markdown: string;
  tokens: number;
  htmlTokens: number;
}
