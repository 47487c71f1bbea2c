import type { Snapshot } from "../core/snapshot.ts";
import type { CallContext, PlannedTool } from "../core/tool.ts";
import type { CountedCall } from "../core/usage.ts";
import type { Endpoint } from "../site/meaning/endpoint.ts";
import type { PlainHeaders } from "./headers.ts";
import type { UntaggedPages } from "./inject/untagged-pages.ts";
import type { MarkdownJob, MarkdownResult } from "./markdown/convert.ts";
import type { McpAnswer, McpRequest } from "./mcp/exchange.ts";
import type { Plan } from "./plan.ts";
import type { Body } from "./responses.ts";

/** Asks the site itself. It may be called more than once, with requests other than the visitor's. */
export type Next = (request: Request) => Response | Promise<Response>;

/** A plan and the snapshot it was made from, which change together. */
export interface SiteState {
  plan: Plan;
  snapshot?: Snapshot;
}

/** What a tool that needs no page is called on. */
export type SiteCall = SiteState & Pick<CallContext, "origin" | "signal" | "readWholePage">;

export interface ToolCall extends SiteCall {
  tool: PlannedTool;
  input: unknown;
}

/** What the edge needs from the platform it runs on. */
export interface EdgeHost {
  state(): SiteState | Promise<SiteState>;
  /** Waits briefly for the first snapshot, where one is on its way. */
  firstSnapshot?(): Promise<Snapshot | undefined>;
  /** When the site was last read. Snapshots hold no time, so that equal sites build alike. */
  indexedWhen?(): string | undefined;
  /** For an agent, while there is no snapshot. */
  whyNotReady?(): string;
  /** Answers a call off the thread that serves pages. It never throws. */
  callApart?(call: ToolCall): Promise<unknown>;
  /** The same for a request to the MCP endpoint. It throws `rate_limited` where too much work is waiting. */
  answerMcpApart?(site: SiteCall, request: McpRequest): Promise<McpAnswer>;
  /** Told what the site answered a visitor. It must neither wait nor throw. */
  sawAnswer?(url: URL, status: number, headers: PlainHeaders): void;
  /** Where queries are embedded, once that works. */
  model?(): Endpoint | undefined;
  /** One of `plan.binaries`. */
  readBinary?(name: string): Promise<Body | undefined>;
  /** A body without its Content-Encoding, or undefined for an encoding the host cannot read. */
  decode(body: ReadableStream<Uint8Array>, encoding: string): ReadableStream<Uint8Array> | undefined;
  /** `next` answers only for the address that was asked, so a twin is the page as it was indexed. */
  servesStoredTwins?: boolean;
  /** A proxy in front may guard pages, whatever the config says. */
  isBehindProxy?: boolean;
  /** Converts off the thread that serves pages. */
  convert?(job: MarkdownJob): Promise<MarkdownResult>;
  /** Tells the owner, once for each `topic`. */
  warnOnce(topic: string, message: string): void;
  /** Where the host keeps, for the owner, which pages got no tag. */
  untagged?: UntaggedPages;
  /** Takes note of a call. It must neither wait nor throw. */
  count?(call: CountedCall): void;
  /** Told of a snapshot's file that could not be used. */
  sawDamage?(file: string): void;
  /** Those that are not yet mended. */
  damagedFiles?(): string[];
  /** Present where a dashboard runs. */
  answerRecorder?(request: Request, name: string): Promise<Response> | undefined;
  /** More fields for the health route. */
  health?(): Record<string, unknown>;
}

/** One request, with all that a route needs to answer it. */
export interface Visit extends SiteState {
  request: Request;
  url: URL;
  /** The site's public origin. */
  origin: string;
  /** The client's network address, for rate limits only. */
  client: string;
  next: Next;
  host: EdgeHost;
  /** Counts this request against the client's allowance. Returns the 429 when it is spent. */
  throttle(): Response | undefined;
}

const MAX_WARNING_TOPICS = 200;

/** Makes a host's `warnOnce`. */
export function oncePerTopic(warn: (message: string) => void): EdgeHost["warnOnce"] {
  const warned = new Set<string>();
  return (topic, message) => {
    if (warned.has(topic) || warned.size >= MAX_WARNING_TOPICS) return;
    warned.add(topic);
    warn(message);
  };
}
