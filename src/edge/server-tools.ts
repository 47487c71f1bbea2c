import { packsOf } from "../config/packs.ts";
import { failure, isFailure, ToolError } from "../core/errors.ts";
import { invoke } from "../core/invoke.ts";
import { isObject } from "../core/json.ts";
import { plural } from "../core/plural.ts";
import { NOT_INDEXED, type SnapshotMeta } from "../core/snapshot.ts";
import type { CallContext, PlannedTool } from "../core/tool.ts";
import { noteDamage } from "./checksums.ts";
import type { EdgeHost, SiteCall, ToolCall, Visit } from "./host.ts";
import { readWholePage } from "./markdown/whole-page.ts";
import { mcpEndpoint } from "./mcp/address.ts";
import { comparerFor } from "./meaning.ts";
import type { Plan } from "./plan.ts";

/** The tools that a server answers: anonymous, read-only, and with no need for a page. */
export function serverTools(plan: Plan): PlannedTool[] {
  return plan.tools.filter((tool) => tool.runs === "anywhere" && tool.effect === "read");
}

export type ToolHost = Partial<
  Pick<EdgeHost, "firstSnapshot" | "callApart" | "whyNotReady" | "indexedWhen" | "model" | "warnOnce" | "sawDamage">
>;
type ServerCall = Pick<Visit, "plan" | "snapshot" | "origin"> & { host: ToolHost };

const reachesSite = (call: ServerCall): call is Visit => "next" in call;

/** Room for what an answer from a partial index gains. */
const PARTIAL_NOTE_CHARS = 200;

export function siteCallOf(site: ServerCall, signal: AbortSignal): SiteCall {
  const { plan, snapshot, origin } = site;
  const read = reachesSite(site) ? (path: string) => readWholePage(site, path, signal) : undefined;
  return { plan, snapshot, origin, signal, readWholePage: read };
}

/** Nothing of the request but `input` reaches the handler. */
export function callServerTool(
  site: ServerCall,
  tool: PlannedTool,
  input: unknown,
  signal: AbortSignal,
): Promise<unknown> {
  const call = { ...siteCallOf(site, signal), tool, input };
  return site.host.callApart ? site.host.callApart(call) : runServerTool(site.host, call);
}

/** The same, on this thread. */
export async function runServerTool(host: ToolHost, call: ToolCall): Promise<unknown> {
  const { plan, origin, tool, input, signal } = call;
  const mayBePartial = !call.snapshot || call.snapshot.meta.partial;
  const maxChars = tool.maxChars ?? plan.manifest.maxChars - (mayBePartial ? PARTIAL_NOTE_CHARS : 0);
  let used: SnapshotMeta | undefined;
  const context: CallContext = {
    origin,
    base: plan.base,
    access: plan.access,
    settings: plan.manifest.packs[tool.pack]?.settings,
    data: tool.data,
    maxChars,
    signal,
    mcpEndpoint: mcpEndpoint(call),
    compare: comparerFor(call, tool.pack, host),
    indexedAt: host.indexedWhen?.(),
    readWholePage: call.readWholePage,
    async snapshot() {
      const snapshot = call.snapshot ?? (await host.firstSnapshot?.());
      if (!snapshot) throw new ToolError("not_ready", host.whyNotReady?.() ?? NOT_INDEXED);
      used = snapshot.meta;
      return snapshot;
    },
  };
  const handler = packsOf(plan.config).find(({ id }) => id === tool.pack)?.handlers?.[tool.handler ?? tool.id];
  const result = await invoke({
    tool,
    offered: serverTools(plan),
    input,
    signal,
    maxChars,
    async run(args) {
      if (!handler) throw new Error(`the ${tool.pack} pack has no handler for ${tool.id}`);
      try {
        return await handler(args, context);
      } catch (error) {
        noteDamage(host, error);
        throw error;
      }
    },
  });
  return used?.partial ? markPartial(result, used) : result;
}

function markPartial(result: unknown, { pageCount }: SnapshotMeta): unknown {
  const note = `The site is still being indexed, with ${plural(pageCount, "page")} so far. Ask again later for the rest.`;
  if (!isFailure(result)) return isObject(result) ? { note, ...result, partial: true } : result;
  return result.error.code === "not_found" ? failure("not_ready", note) : result;
}
