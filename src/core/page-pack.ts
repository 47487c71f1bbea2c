import type { AccessRules } from "./access.ts";
import type { JsonObject } from "./json.ts";
import type { CallContext, Handler, PlannedTool, ToolSpec } from "./tool.ts";

/** What a pack knows about its place in the page before any call. */
export interface PageSetting<Settings = unknown> {
  settings: Settings;
  /** The script tag's `data-*` attributes, in camel case. */
  tag: Record<string, string | undefined>;
}

/**
 * `probe.ts` exports this as `probe`. Probes ship to every WebMCP visitor and run after each
 * navigation and (throttled) DOM change, so they must be tiny and cheap.
 */
export interface Probe<Settings = unknown> {
  /** Whether a planned tool, named by its id, can work on the page as it is now. Default: yes. */
  offers?(id: string, page: PageSetting<Settings>): boolean;
  /** Whether `page.ts` is worth loading for its `discover`. Default: no. `refresh` asks for another look. */
  discovers?(page: PageSetting<Settings>, refresh: () => void): boolean;
}

export interface DiscoveryContext<Settings = unknown> extends PageSetting<Settings> {
  access: AccessRules;
  /** The owner's list of paths that are read as the visitor, if they gave one. */
  ownersList?: string[];
  /** Whether the owner excluded this address. */
  isExcluded(url: URL): boolean;
  /** What a call of one of the pack's tools would get, for work that goes on after a page load. Undefined where it is not offered. */
  contextOf(id: string): Promise<PageContext<Settings> | undefined>;
  /** Asks for `discover` to run again, after a change that the bridge cannot see. */
  refresh(): void;
}

/** A change of address within one document. */
export interface Move {
  /** From `performance.now()`. */
  at: number;
  /** The main text at that moment, where the router may not have drawn the new page yet. */
  textBefore?: string;
  /** Whether new text is sure to follow, as after Back. */
  surelyDraws?: boolean;
}

/** What the prompt shows. All of it stays text. */
export interface Question {
  /** `read` asks for a permission, and sends nothing. `press` is about a control, and `open` about an address. */
  kind?: "read" | "press" | "open";
  title: string;
  description?: string;
  /** The page's own words about the object, which the prompt marks as such. */
  quote?: string;
  /** What will be sent. */
  values?: [label: string, value: string][];
  sendsTo?: string;
  /** Where on the screen the thing in question stands. */
  place?(): { left: number; top: number; width: number; height: number };
  /** Once this is false, the prompt closes, and the call ends as `stale`. */
  isCurrent?(): boolean;
  /** Withdraws the question without a word, because it has been answered elsewhere. */
  until?: AbortSignal;
}

export interface PageContext<Settings = unknown> extends CallContext<Settings>, PageSetting<Settings> {
  tool: PlannedTool;
  contextOf: DiscoveryContext<Settings>["contextOf"];
  /**
   * Runs a tool as a server would: on the server where there is one, else here from the snapshot's files.
   * It is the same tool, or the one of the same pack that `id` names.
   */
  callAnywhere(input: JsonObject, id?: string): Promise<unknown>;
  /** Puts a question to the visitor. Resolves on Allow, and throws a ToolError otherwise. */
  confirm(question: Question): Promise<void>;
  /** Another tool that this page offers, by its id: the name that agents see, and its pack's settings. */
  offered(id: string): { name: string; settings: unknown } | undefined;
  /** The owner's list of paths that are read as the visitor, if they gave one. */
  ownersList?: string[];
  /** Whether the site's pages come through Toolfront, and not from a static host. */
  hasEdge?: boolean;
  /** The text that the index holds for an address. With `isWhole` false, a server gives only its start. */
  indexedPage(url: URL, isWhole?: boolean): Promise<{ title: string; markdown: string } | undefined>;
  lastMove(): Move | undefined;
}

export type PageHandler<Settings = unknown> = Handler<PageContext<Settings>>;

/** A tool that only the page knows: a form, or a tool of the site's MCP server. */
export interface DiscoveredTool<Settings = unknown> extends ToolSpec {
  run: PageHandler<Settings>;
}

/** What `page.ts` exports. It is loaded at the first call, or when the probe says it `discovers`. */
export interface PageModule<Settings = unknown> {
  /** Takes precedence over a handler of the same name in `handlers.ts`. */
  handlers?: Record<string, PageHandler<Settings>>;
  /** The pack's tools on the page as it is now, most useful first. Runs as often as the probe, so cache what is costly. */
  discover?(page: DiscoveryContext<Settings>): DiscoveredTool<Settings>[] | Promise<DiscoveredTool<Settings>[]>;
}
