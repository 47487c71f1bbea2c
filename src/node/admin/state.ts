import { usageOptions } from "../../config/admin.ts";
import { isPackOn } from "../../config/derived.ts";
import { ownerAnswers, packsOf } from "../../config/packs.ts";
import type { SiteState } from "../../edge/host.ts";
import { mcpEndpoint } from "../../edge/mcp/address.ts";
import { packView } from "../../edge/pack-view.ts";
import { plan } from "../../edge/plan.ts";
import { serverTools } from "../../edge/server-tools.ts";
import type { ConsoleState, ListedTool } from "./api-types.ts";
import { closedAreas } from "./closed-areas.ts";
import { type AdminContext, publicOrigin } from "./context.ts";
import { launchSteps } from "./launch.ts";
import { packSwitches } from "./pack-switches.ts";
import type { Probe } from "./probe.ts";

const NAMED_PAGES = 5;

export async function consoleState(context: AdminContext, probe: Probe | undefined): Promise<ConsoleState> {
  const state = context.site.state();
  const { config, base } = state.plan;
  const meta = state.snapshot?.meta;
  const origin = publicOrigin(context);
  const { progress, failure } = context.site.scheduler?.status ?? {};
  const { path, revision, problem } = context.config;
  const tools = listTools(state);
  const pageTools = await listPageTools(state, tools);
  return {
    title: meta?.title,
    home: origin + base,
    enabled: config.enabled,
    steps: launchSteps(context, probe),
    probe: probe && { down: probe.down, unreachable: config.site && (probe.silence ?? probe.bypass) },
    areas: closedAreas(context.site),
    meaning: context.site.meaning.status,
    answered: ownerAnswers(config),
    mcpEndpoint: mcpEndpoint({ plan: state.plan, origin }),
    config: { path, revision, problem },
    packs: packSwitches(config, meta && [...tools, ...pageTools]),
    tools,
    pageTools,
    overrides: config.tools,
    index: {
      crawls: !!context.site.scheduler,
      snapshot: meta?.id,
      pageCount: meta?.pageCount ?? 0,
      progress,
      failure,
      kept: keptPages(context, probe),
      withheld: context.front.notice,
      finishedAt: context.site.indexedWhen(),
    },
    usage: { ...usageOptions(config.usage), failure: context.usage.failure },
  };
}

function keptPages({ site }: AdminContext, probe: Probe | undefined): ConsoleState["index"]["kept"] {
  const { report, hasFailedWhole } = site.scheduler?.status ?? {};
  const isAll = !!(probe?.down || hasFailedWhole);
  const paths = (isAll ? report?.indexed : report?.held) ?? [];
  const count = isAll ? (site.state().snapshot?.meta.pageCount ?? 0) : paths.length;
  return count > 0 ? { count, paths: paths.slice(0, NAMED_PAGES), isAll } : undefined;
}

/** A pack with listings has a row there for each of its own. */
export async function listPageTools(state: SiteState, planned: ListedTool[]): Promise<ConsoleState["pageTools"]> {
  const { config } = state.plan;
  const packs = packsOf(config).filter(({ id, listings }) => isPackOn(config, id) && !listings);
  const lists = packs.map(async (pack) =>
    ((await pack.discoverable?.(packView(state, pack))) ?? []).map((id) => ({ id, pack: pack.id })),
  );
  return (await Promise.all(lists)).flat().filter(({ id }) => !planned.some((tool) => tool.id === id));
}

/** The tools on offer and, so that they can be shown again, the hidden ones. */
export function listTools({ plan: running, snapshot }: SiteState): ListedTool[] {
  const { config } = running;
  const onServer = serverTools(running);
  const offered = running.tools.map((tool) => ({ ...tool, hidden: false, onServer: onServer.includes(tool) }));
  const hiddenIds = Object.keys(config.tools).filter((id) => config.tools[id]?.hidden);
  // Each under a name of its own, because another tool may have taken the one it had.
  const unhidden = { ...config.tools, ...Object.fromEntries(hiddenIds.map((id) => [id, { name: `${id} ` }])) };
  const all =
    hiddenIds.length > 0
      ? plan({ ...config, tools: unhidden }, snapshot?.meta, { server: true, base: running.base })
      : running;
  return all.tools.map((tool) => {
    const listed = offered.find(({ id, paths }) => id === tool.id && `${paths}` === `${tool.paths}`);
    const { id, pack, name, description, inputSchema, effect, paths } = listed ?? { ...tool, name: tool.id };
    return { id, pack, name, description, inputSchema, effect, paths, hidden: !listed, onServer: !!listed?.onServer };
  });
}
