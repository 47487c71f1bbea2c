import type { AccessRules } from "./access.ts";
import type { PlannedTool, ToolOverride } from "./tool.ts";

/** All that the bridge knows about the site. Public. */
export interface Manifest {
  /** In order of priority. */
  packs: Record<string, PackManifest>;
  /** Here `data` is only `true`, and the value is in TOOL_DATA_FILE. */
  tools: PlannedTool[];
  /** For tools that only the page discovers. */
  overrides: Record<string, ToolOverride>;
  access: AccessRules;
  base: string;
  maxChars: number;
  /** A server answers `call/<tool>`. Otherwise tools run in the browser, from the snapshot's files. */
  server: boolean;
  /** Present when calls are counted. `misses` adds the text of searches and questions that found nothing. */
  usage?: { misses: boolean };
}

/** File names are relative to the bridge's folder. */
export interface PackManifest {
  settings?: unknown;
  page?: string;
  handlers?: string;
}

/** A module whose default export holds each tool's `data`, by tool id. */
export const TOOL_DATA_FILE = "tool-data.js";

/** Marks a read tool's own request, so that the edge refuses a redirect into an excluded path or an action URL. */
export const READ_HEADER = "toolfront-read";

/** Marks a response that Toolfront made, so that a crawl or a read through the public address can tell it from the origin's. */
export const GENERATED_HEADER = "x-toolfront";
