import { usageOptions } from "../../config/admin.ts";
import { isPackChosen, isPackOn } from "../../config/derived.ts";
import { ownerAnswers, packsOf } from "../../config/packs.ts";
import type { Pack } from "../../core/pack.ts";
import type { SiteState } from "../../edge/host.ts";
import { mcpEndpoint } from "../../edge/mcp/address.ts";
import { packView } from "../../edge/pack-view.ts";
import { plan } from "../../edge/plan.ts";
import { serverTools } from "../../edge/server-tools.ts";
import type { ConsoleState, ListedTool } from "./api-types.ts";
import { type AdminContext, publicOrigin } from "./context.ts";
import { launchSteps } from "./launch.ts";

export async function consoleState(context: AdminContext): Promise<ConsoleState> {
  const state = context.site.state();
  const { config, base } = state.plan;
  const meta = state.snapshot?.meta;
  const origin = publicOrigin(context);
  const { progress, failure } = context.site.scheduler?.status ?? {};
  const { path, revision, problem } = context.config;
  const tools = listTools(state);
  const pageTools = await listPageTools(state, tools);
  const isIdle = ({ id, listings, discoverable }: Pack) =>
    !!meta &&
    isPackOn(config, id) &&
    !(listings && discoverable) &&
    ![...tools, ...pageTools].some(({ pack }) => pack === id);
  return {
    title: meta?.title,
    home: origin + base,
    enabled: config.enabled,
    steps: launchSteps(context),
    meaning: context.site.meaning.status,
    answered: ownerAnswers(config).map(({ question }) => question),
    mcpEndpoint: mcpEndpoint({ plan: state.plan, origin }),
    config: { path, revision, problem },
    packs: packsOf(config).map((pack) => ({
      id: pack.id,
      summary: pack.summary,
      on: isPackChosen(config, pack.id),
      isIdle: isIdle(pack),
    })),
    tools,
    pageTools,
    overrides: config.tools,
    index: {
      crawls: !!context.site.scheduler,
      snapshot: meta?.id,
      pageCount: meta?.pageCount ?? 0,
      progress,
      failure,
      withheld: context.front.notice,
      finishedAt: context.site.indexedWhen(),
    },
    usage: { ...usageOptions(config.usage), failure: context.usage.failure },
  };
}

/** A pack with listings has a row there for each of its own. */
async function listPageTools(state: SiteState, planned: ListedTool[]): Promise<ConsoleState["pageTools"]> {
  const { config } = state.plan;
  const packs = packsOf(config).filter(({ id, listings }) => isPackOn(config, id) && !listings);
  const lists = packs.map(async (pack) =>
    ((await pack.discoverable?.(packView(state, pack))) ?? []).map((id) => ({ id, pack: pack.id })),
  );
  return (await Promise.all(lists)).flat().filter(({ id }) => !planned.some((tool) => tool.id === id));
}

/** The tools on offer and, so that they can be shown again, the hidden ones. */
function listTools({ plan: running, snapshot }: SiteState): ListedTool[] {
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
