// What the recorder in the owner's browser, the server and the dashboard say to each other. They ship together.
import type { AccessRules } from "./access.ts";
import type { ActionRules } from "./action-rules.ts";
import type { JsonObject, JsonSchema } from "./json.ts";
import type { Manifest } from "./manifest.ts";
import { shorten } from "./shorten.ts";
import type { Step } from "./steps.ts";
import type { PlannedTool } from "./tool.ts";

/** Under the bridge's folder: the page that starts a task and takes its result, and with `.js` the recorder. */
export const RECORDER_ROUTE = "recorder";
/** Names a task's ticket in the fragment of its link, and then in the owner's tab. */
export const TICKET_KEY = "toolfront-ticket";
/** Stands in an address for a part that looked like a secret. */
export const WITHHELD = "…";

export interface RecordedStep {
  /** With the texts as they were typed and seen. */
  step: Step;
  /** Which of its texts names one row of several. */
  pick?: "in" | "press";
  /** What those rows are called. */
  rows?: string;
  /** Of the value that it fills in. */
  schema?: JsonSchema;
  /** The value looked like a secret, so the step has none. */
  isWithheld?: boolean;
  /** It did not find its own control when it was tried at once. */
  isUnsure?: boolean;
  mayWrite?: boolean;
  /** What it sends asks for suggestions or results. */
  isSearch?: boolean;
}

export interface Recording {
  steps: RecordedStep[];
  /** The labels of the controls that are the visitor's alone. */
  leftOut: string[];
  /** What the page said after the last step. */
  messages: string[];
  /** The typed values, and the labels of controls, that the page has shown since the last step. */
  echoes: string[];
  labels: string[];
  /** The text that the owner had marked at the end. */
  selection: string;
  /** The last step's path, and the one at the end. */
  paths: [from: string, to: string];
}

export interface RecorderTask {
  ticket: string;
  start: string;
  access: AccessRules;
  rules: ActionRules;
  /** Present where a tool is tried, and nothing is recorded. */
  trial?: { manifest: Manifest; tool: PlannedTool; input: JsonObject };
}

export function inWords(step: Step): string {
  const quoted = (text = "") => `“${shorten(text, 60)}”`;
  const place = step.in ? ` in ${quoted(step.in)}` : "";
  if (step.open) return `Open ${step.open}`;
  if (step.key) return `Press the ${step.key} key`;
  if (step.attach) return `Attach a file to ${quoted(step.attach)}${place}`;
  if (step.press) return `Press ${quoted(step.press)}${place}`;
  if (step.role === "checkbox" && /^(true|false)$/.test(step.with ?? ""))
    return `${step.with === "true" ? "Tick" : "Untick"} ${quoted(step.fill)}${place}`;
  return step.append
    ? `Add ${quoted(step.with)} to ${quoted(step.fill)}${place}`
    : `Set ${quoted(step.fill)}${place} to ${quoted(step.with)}`;
}
