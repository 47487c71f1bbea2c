// What the admin port and the dashboard say to each other. Both ship together, so none of it is public.

import type { JsonObject, JsonSchema } from "../../core/json.ts";
import type { ListedRow, Listing, RowEdits } from "../../core/listing.ts";
import type { OwnerAnswer } from "../../core/pack.ts";
import type { Recording } from "../../core/recording.ts";
import type { ToolOverride, ToolSpec } from "../../core/tool.ts";
import type { CrawlProgress, CrawlReport } from "../indexing/crawl/report.ts";
import type { MeaningStatus } from "../meaning/messages.ts";

/** A `fact` is any row that a pack lists and can edit. */
export type Change =
  | { set: "enabled" | "usage" | "misses"; on: boolean }
  | { set: "fact" | "area"; id: string; on: boolean }
  /** With `option`, the switch of the pack's part. */
  | { set: "pack"; id: string; option?: string; on: boolean }
  /** With `row`, only that one of the rows that share the tool's name. */
  | { set: "tool"; id: string; row?: string; on: boolean }
  /** An empty text restores the tool's own. */
  | { set: "toolText"; id: string; row?: string; name: string; description: string }
  /** `replaces` says that the owner knows of a tool of theirs with this name. */
  | { set: "customTool"; id: string; tool: JsonObject; replaces: boolean }
  | { set: "factName"; id: string; name: string }
  | { set: "factRemoved"; id: string }
  /** One of `answer` and `path` may be empty. An earlier answer then stays. */
  | { set: "answer"; question: string; answer: string; path: string };

export interface ConsoleState {
  title?: string;
  /** The home page's public address. */
  home: string;
  enabled: boolean;
  steps: LaunchStep[];
  /** Undefined until the first probe has answered. `down` and `unreachable` say why. */
  probe?: { down?: string; unreachable?: string };
  areas: ClosedArea[];
  meaning?: MeaningStatus;
  /** The questions that the config answers. */
  answered: OwnerAnswer[];
  mcpEndpoint?: string;
  config: { path: string; revision: string; problem?: string };
  packs: PackSwitch[];
  tools: ListedTool[];
  /** Tools whose definition only a page knows: a module's, or the site's MCP server's. */
  pageTools: { id: string; pack: string }[];
  overrides: Record<string, ToolOverride>;
  index: {
    /** False where the snapshot comes ready-made. */
    crawls: boolean;
    snapshot?: string;
    pageCount: number;
    progress?: CrawlProgress;
    failure?: string;
    /** The pages that fail, and whose last good text is served: how many, and the first few. */
    kept?: { count: number; paths: string[]; isAll: boolean };
    /** Why visitors behind a proxy get nothing of it. */
    withheld?: string;
    finishedAt?: string;
  };
  usage: { enabled: boolean; misses: boolean; retentionDays: number; failure?: string };
}

export interface PackSwitch {
  id: string;
  summary: string;
  on: boolean;
  /** It is on, and has no tool for this site. */
  isIdle: boolean;
  /** Why it is off, where the owner did not switch it off. */
  why?: string;
  /** Tools of the pack that have a switch of their own. Its `id` is the option's name. */
  part?: PackSwitch;
}

/** A path pattern that is closed by default. */
export interface ClosedArea {
  area: string;
  isOpen: boolean;
  /** Another entry of `exclude` decides, so the switch would do nothing. */
  isSetByHand: boolean;
  /** A page of it that the crawl or a visitor came to. */
  seenAt?: string;
}

/** Something that stands between the site and real agents, unless it is done. */
export interface LaunchStep {
  title: string;
  isDone: boolean;
  isChecking?: boolean;
  text: string;
}

export interface CheckStatus {
  /** The path that is being checked. */
  running?: string;
  failure?: string;
  checkedAt?: string;
}

export interface PageToolList {
  tools: BrowserTool[];
  /** What is wrong with the page. */
  problem?: string;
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
  /** What the agent is told next, where steps went on across a page load. */
  outcome?: unknown;
  /** The path of the page that the tab is now on, if that is another. */
  movedTo?: string;
}

export interface ShownRow extends Omit<ListedRow, "edits"> {
  can: Record<Exclude<keyof RowEdits, "pin" | "part">, boolean>;
}

export type Found = (Listing<ShownRow> & { pack: string })[];

export type IndexReport = CrawlReport | null;

export interface ReadPage {
  path: string;
  /** What an agent gets. */
  text: string;
  /** Only where agents get Markdown of a page that has text. */
  tokens?: { markdown: number; html: number };
  notes: string[];
}

export interface RecorderRequest {
  path: string;
  /** One of the status's `origins`. */
  origin: string;
  trial?: { name: string; tool: JsonObject; input: JsonObject };
}

export interface RecorderStatus {
  /** Where the owner's browser may reach the site. */
  origins: string[];
  /** The task under way, and the link that starts it. */
  waitsFor?: { link: string };
  recorded?: { id: string; start: string; origin: string; recording: Recording };
  tried?: { result: unknown };
}
