import { usageOptions } from "../../config/admin.ts";
import { isPackChosen } from "../../config/derived.ts";
import { packsOf } from "../../config/packs.ts";
import type { SiteState } from "../../edge/host.ts";
import { mcpEndpoint } from "../../edge/mcp/address.ts";
import { plan } from "../../edge/plan.ts";
import { serverTools } from "../../edge/server-tools.ts";
import type { ConsoleState, ListedTool } from "./api-types.ts";
import { type AdminContext, publicOrigin } from "./context.ts";

export function consoleState(context: AdminContext): ConsoleState {
  const state = context.site.state();
  const { config, base } = state.plan;
  const meta = state.snapshot?.meta;
  const origin = publicOrigin(context);
  const { progress, failure, report } = context.site.indexer?.status ?? {};
  const { path, revision, problem } = context.config;
  return {
    title: meta?.title,
    home: origin + base,
    enabled: config.enabled,
    reachesStockBrowsers: config.polyfill || config.originTrialTokens.length > 0,
    mcpEndpoint: mcpEndpoint({ plan: state.plan, origin }),
    config: { path, revision, problem },
    packs: packsOf(config).map(({ id, summary }) => ({ id, summary, on: isPackChosen(config, id) })),
    tools: listTools(state),
    overrides: config.tools,
    index: {
      crawls: !!context.site.indexer,
      snapshot: meta?.id,
      pageCount: meta?.pageCount ?? 0,
      progress,
      failure,
      finishedAt: report?.finishedAt,
    },
    usage: { ...usageOptions(config.usage), failure: context.usage.failure },
  };
}

/** The tools on offer and, so that they can be shown again, the hidden ones. */
function listTools({ plan: running, snapshot }: SiteState): ListedTool[] {
  const { config } = running;
  const onServer = serverTools(running);
  const offered = running.tools.map((tool) => ({ ...tool, hidden: false, onServer: onServer.includes(tool) }));
  const hiddenIds = Object.keys(config.tools).filter((id) => config.tools[id]?.hidden);
  // Each under a name of its own, because another tool may have taken the one it had.
  const unhidden = { ...config.tools, ...Object.fromEntries(hiddenIds.map((id) => [id, { name: `${id} ` }])) };
  const all = hiddenIds.length > 0 ? plan({ ...config, tools: unhidden }, snapshot?.meta, { server: true }) : running;
  return all.tools.map((tool) => {
    const listed = offered.find(({ id, paths }) => id === tool.id && `${paths}` === `${tool.paths}`);
    const { id, pack, name, description, inputSchema, effect, paths } = listed ?? { ...tool, name: tool.id };
    return { id, pack, name, description, inputSchema, effect, paths, hidden: !listed, onServer: !!listed?.onServer };
  });
}
