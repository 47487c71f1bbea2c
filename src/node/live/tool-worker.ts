import { constants, getPriority, setPriority } from "node:os";
import type { Config } from "../../config/schema.ts";
import type { SiteState } from "../../edge/host.ts";
import { plan } from "../../edge/plan.ts";
import { runServerTool, serverTools } from "../../edge/server-tools.ts";
import type { Endpoint } from "../../site/meaning/endpoint.ts";
import { amend, reopenSnapshot, type SnapshotPlace } from "../indexing/store.ts";
import { reloadPlugins } from "../plugins/load.ts";

// Visitors' pages come first. Only Linux gives each thread its own priority.
if (process.platform === "linux") setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));

/** A call holds the thread no longer than this, unless its handler never yields. */
const CALL_TIMEOUT_MS = 60_000;

export interface ToolJob {
  /** A `ToolSite` as JSON. Text is quick to hand over, and to compare with the last. */
  site: string;
  tool: string;
  input: unknown;
  origin: string;
  indexedAt?: string;
  model?: Endpoint;
}

export interface ToolAnswer {
  json: string;
  warnings: [topic: string, message: string][];
}

export interface ToolSite extends SnapshotPlace {
  config: Config;
  base: string;
}

let opened: (SiteState & { site: string }) | undefined;

function open(site: string): SiteState {
  if (opened?.site !== site) {
    const { config, base, folder, meta, amendment }: ToolSite = JSON.parse(site);
    const snapshot = opened?.snapshot?.meta.id === meta.id ? opened.snapshot : reopenSnapshot(folder, meta);
    opened = {
      site,
      snapshot: amend(snapshot, amendment),
      plan: plan(reloadPlugins(config), meta, { server: true, base }),
    };
  }
  return opened;
}

export default async function call({
  site,
  tool: name,
  input,
  origin,
  indexedAt,
  model,
}: ToolJob): Promise<ToolAnswer> {
  const state = open(site);
  const tool = serverTools(state.plan).find((candidate) => candidate.name === name);
  if (!tool) throw new Error(`${name} is no longer offered`);
  const warnings: ToolAnswer["warnings"] = [];
  const warnOnce = (topic: string, message: string) => void warnings.push([topic, message]);
  const host = { indexedWhen: () => indexedAt, model: () => model, warnOnce };
  const result = await runServerTool({ ...state, origin, host }, tool, input, AbortSignal.timeout(CALL_TIMEOUT_MS));
  return { json: JSON.stringify(result), warnings };
}
