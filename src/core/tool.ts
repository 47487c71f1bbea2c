import type { Access } from "./access.ts";
import type { JsonObject, JsonSchema } from "./json.ts";
import type { Compare } from "./meaning.ts";
import type { Snapshot } from "./snapshot.ts";

/** A tool as data. Annotations, confirmation and what the MCP endpoint offers follow from `effect`, `runs` and `paths`. */
export interface ToolSpec {
  name: string;
  title?: string;
  /** Names another tool as `{tool:its_name}`; the sentence is dropped where that tool is not offered. */
  description: string;
  inputSchema: JsonSchema;
  /** For the MCP endpoint. Not sent to browsers. */
  outputSchema?: JsonSchema;
  /** `read` changes nothing, `page` changes only the open page, `write` waits for the visitor's confirmation. */
  effect: "read" | "page" | "write";
  /** `anywhere` tools need no page, so a server can answer them. */
  runs: "anywhere" | "page";
  /** Path patterns of the pages that offer it. Absent: every page. */
  paths?: string[];
  exposedTo?: string[];
  /** The pack's handler that answers it. Default: the handler called `name`. */
  handler?: string;
  /** Handed to the handler as `context.data`, as JSON. Public, but browsers load it only for a call. */
  data?: unknown;
  /** The result holds no text from the site, so it needs no `untrustedContentHint`. */
  trustedResult?: boolean;
  /** Where a `write` goes, such as `POST /api/orders`. The confirmation prompt shows it. */
  sendsTo?: string;
  /** A write whose handler puts the question itself, with `context.confirm`, once it knows what will be sent. */
  asksItself?: boolean;
  /** Its work goes on across page loads, also onto pages outside its `paths`. */
  goesOn?: boolean;
  /** A write that only adds, so it needs no `consequentialHint`. */
  harmless?: boolean;
  /** The handler, or the server behind it, judges the input. */
  checksOwnInput?: boolean;
  /** The argument that says what is looked up. A result with `count: 0` is then unanswered; no other is ever stored. */
  lookup?: string;
  /** This tool's own result size, in characters of JSON. */
  maxChars?: number;
}

/** What the owner may change about any tool, under `tools.<name>`. */
export interface ToolOverride {
  name?: string;
  description?: string;
  hidden?: boolean;
  paths?: string[];
  exposedTo?: string[];
}

/** A tool after the owner's overrides: `id` is the name its pack gave it, `name` the one agents see. */
export interface PlannedTool extends ToolSpec {
  id: string;
  pack: string;
}

export interface CallContext<Settings = unknown> {
  /** The site's public origin, such as `https://example.com`. Result `url`s are absolute on it. */
  origin: string;
  /** The path under which the site lives, with both slashes: `/` or `/docs/`. */
  base: string;
  access: Access;
  /** What the pack's `plan` returned as `settings`. */
  settings: Settings;
  /** The tool's `data`. */
  data: unknown;
  /** The result, as JSON, must fit in this many characters. */
  maxChars: number;
  signal: AbortSignal;
  /** Public address of the MCP endpoint, where one is served. */
  mcpEndpoint?: string;
  /** On a server in front of the site: all the text of the page at this path as Markdown, fetched anonymously. */
  readWholePage?(path: string): Promise<string>;
  /** On a server, for search by meaning. */
  compare?: Compare;
  /** When the site was last read, where the host knows. */
  indexedAt?: string;
  /** Throws a `not_ready` ToolError until the site is indexed. */
  snapshot(): Promise<Snapshot>;
}

/** `input` has passed the tool's schema, so a handler may declare the narrower type that the schema describes. */
export type Handler<Context = CallContext> = {
  run(input: JsonObject, context: Context): unknown;
}["run"];

export type Handlers<Settings = unknown> = Record<string, Handler<CallContext<Settings>>>;

export const DEFAULT_MAX_CHARS = 6000;
export const MAX_TOOLS_PER_PAGE = 30;
export const TOOL_NAME = /^[\w.-]{1,128}$/;

export function applyOverride(tool: ToolSpec, pack: string, override: ToolOverride = {}): PlannedTool | undefined {
  const { hidden, ...changes } = override;
  return hidden ? undefined : { ...tool, ...changes, id: tool.name, pack };
}
