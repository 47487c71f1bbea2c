// The thread behind `WorkQueue`.
import { LRUCache } from "lru-cache";
import type { Config } from "../../config/schema.ts";
import { isToolError, ToolError, type ToolFailure } from "../../core/errors.ts";
import type { Snapshot } from "../../core/snapshot.ts";
import type { SiteCall, SiteState } from "../../edge/host.ts";
import { convertToMarkdown, type MarkdownJob, type MarkdownResult } from "../../edge/markdown/convert.ts";
import { answerMcp, type McpRequest } from "../../edge/mcp/exchange.ts";
import { plan } from "../../edge/plan.ts";
import { runServerTool, serverTools, type ToolHost } from "../../edge/server-tools.ts";
import type { Endpoint } from "../../site/meaning/endpoint.ts";
import { amend, reopenSnapshot, type SnapshotPlace } from "../indexing/snapshot-folder.ts";
import { reloadPlugins } from "../plugins/load.ts";
import { lowerThreadPriority } from "../priority.ts";

lowerThreadPriority();

/** A call holds the thread no longer than this, unless its handler never yields. */
const CALL_TIMEOUT_MS = 60_000;

export interface ToolSite {
  config: Config;
  base: string;
  place?: SnapshotPlace;
}

export interface ToolJob {
  /** A `ToolSite` as JSON. Text is quick to hand over, and to compare with the last. */
  site: string;
  work: { tool: string; input: unknown } | McpRequest;
  origin: string;
  indexedAt?: string;
  model?: Endpoint;
  whyNotReady: string;
  canAskSite: boolean;
  /** The text of the page that the last answer wanted, or why there is none. */
  wholePage?: { path: string; text: string | ToolFailure };
}

export interface ToolAnswer {
  json: string;
  warnings: [topic: string, message: string][];
  damaged: string[];
  /** What only the main thread can get. The call is made again with it, and so holds no place while it waits. */
  wants: { snapshot?: true; page?: string };
}

/** The plan for pages, and the MCP endpoint's. */
const states = new LRUCache<string, SiteState>({ max: 2 });
/** They share it, with its cache. */
let opened: { key: string; snapshot: Snapshot } | undefined;

function snapshotAt({ folder, meta, amendment }: SnapshotPlace): Snapshot {
  const key = JSON.stringify([folder, meta]);
  if (opened?.key !== key) {
    states.clear();
    opened = { key, snapshot: reopenSnapshot(folder, meta) };
  }
  return amend(opened.snapshot, amendment);
}

function stateOf(site: string): SiteState {
  const known = states.get(site);
  if (known) return known;
  const { config, base, place }: ToolSite = JSON.parse(site);
  const snapshot = place && snapshotAt(place);
  const state = { snapshot, plan: plan(reloadPlugins(config), place?.meta, { server: true, base }) };
  states.set(site, state);
  return state;
}

function perform(work: ToolJob["work"], host: ToolHost, site: SiteCall): Promise<unknown> {
  if ("body" in work) return answerMcp(host, site, work);
  const tool = serverTools(site.plan).find(({ name }) => name === work.tool);
  if (!tool) throw new Error(`${work.tool} is no longer offered`);
  return runServerTool(host, { ...site, tool, input: work.input });
}

export async function call(job: ToolJob): Promise<ToolAnswer> {
  const state = stateOf(job.site);
  const { warnings, damaged, wants }: Omit<ToolAnswer, "json"> = { warnings: [], damaged: [], wants: {} };
  const host = {
    indexedWhen: () => job.indexedAt,
    model: () => job.model,
    whyNotReady: () => job.whyNotReady,
    warnOnce: (topic: string, message: string) => void warnings.push([topic, message]),
    sawDamage: (file: string) => void damaged.push(file),
    async firstSnapshot() {
      wants.snapshot = true;
      return undefined;
    },
  };
  async function readWholePage(path: string): Promise<string> {
    const text = job.wholePage?.path === path ? job.wholePage.text : undefined;
    if (typeof text === "string") return text;
    if (text) throw new ToolError(text.error.code, text.error.message);
    wants.page = path;
    throw new ToolError("unavailable", "One request can read only one whole page.");
  }
  const result = await perform(job.work, host, {
    ...state,
    origin: job.origin,
    signal: AbortSignal.timeout(CALL_TIMEOUT_MS),
    readWholePage: job.canAskSite ? readWholePage : undefined,
  });
  return { json: JSON.stringify(result), warnings, damaged, wants };
}

/** A thrown error loses its class between threads, so a refusal is returned. */
export type Converted = MarkdownResult | { refusal: { code: string; message: string } };

export function convert(job: MarkdownJob): Converted {
  try {
    return convertToMarkdown(job);
  } catch (error) {
    if (!isToolError(error)) throw error;
    return { refusal: { code: error.code, message: error.message } };
  }
}
