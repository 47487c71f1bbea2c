// What `check --json` prints. The ids of findings and the names here are public.
import type { JsonObject } from "../../core/json.ts";
import type { FindingId } from "./catalog.ts";

export const CHECK_VERSION = 1;

/** An error is a broken or unsafe tool, a warning a missing extra, a note something to know. */
export type Severity = "error" | "warning" | "note";

export interface Finding {
  id: FindingId;
  severity: Severity;
  /** The tool, form, header or address that it is about. */
  subject: string;
  message: string;
  fix: string;
}

export interface ToolSource {
  kind: "script" | "form" | "toolfront" | "unknown";
  /** The script's address and line, or the form's selector. */
  where: string;
}

export interface ToolCall {
  input: JsonObject;
  /** `refused`: it answered with an error as a value. `failed`: it threw. */
  outcome: "ok" | "refused" | "failed" | "timeout";
  /** The size of its result. */
  characters: number;
  message?: string;
}

export interface CheckedTool {
  name: string;
  description: string;
  inputSchema?: unknown;
  annotations: { readOnlyHint: boolean; untrustedContentHint: boolean; consequentialHint: boolean };
  source: ToolSource;
  call?: ToolCall;
}

export interface CheckReport {
  version: typeof CHECK_VERSION;
  /** The page that was checked, after redirects. */
  url: string;
  checkedAt: string;
  /** The page was read, not run. */
  partial: boolean;
  partialReason?: string;
  /** Counts every finding, also those past the limit of one id. */
  summary: { errors: number; warnings: number; notes: number };
  tools: CheckedTool[];
  /** Errors first. */
  findings: Finding[];
  /** What was looked for and is in order. */
  passed: string[];
}
