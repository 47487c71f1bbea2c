// The owner's own calls. They are never counted as usage.
import { ToolError } from "../../core/errors.ts";
import { callServerTool, serverTools } from "../../edge/server-tools.ts";
import { callTool, outcomeAfterLoads } from "../browser/call-tool.ts";
import { whyNoTools } from "../browser/open-page.ts";
import type { PageTools } from "../browser/page-tools.ts";
import type { PageToolList, Trial, TrialResult } from "./api-types.ts";
import { type AdminContext, publicOrigin } from "./context.ts";
import { describeStatus, pageAddress } from "./read-page.ts";
import { inTab } from "./trial-tab.ts";

const TIMEOUT_SECONDS = 30;
const NO_WRITES = { nobody: 'Tick "Allow it to write" to send it for real.' };

const onPage = <Result>(
  context: AdminContext,
  path: string,
  use: (tools: PageTools) => Promise<Result>,
  goesOn?: boolean,
) => inTab({ url: pageAddress(context, path), config: context.site.config, goesOn }, use);

async function problemOf({ site }: AdminContext, tools: PageTools): Promise<string | undefined> {
  const url = new URL(tools.page.url());
  const status = Number(await tools.page.evaluate("performance.getEntriesByType('navigation')[0].responseStatus"));
  if (status >= 400) return describeStatus(url, status);
  if (tools.list().length > 0) return undefined;
  if (!site.config.enabled) return "The master switch is off.";
  const untagged = site.untagged.list().find(({ pages }) => pages.some(({ path }) => path === url.pathname));
  if (untagged) return `The page got no tag: ${untagged.reason}.`;
  return `${await whyNoTools(tools)} The Check screen may say more.`;
}

export function listPageTools(context: AdminContext, path: string): Promise<PageToolList> {
  return onPage(context, path, async (tools) => ({
    tools: tools.list().map(({ name, description, inputSchema, annotations }) => ({
      name,
      description,
      inputSchema,
      readOnly: !!annotations?.readOnly,
    })),
    problem: await problemOf(context, tools),
  }));
}

export function tryTool(context: AdminContext, { tool: name, input, path, mayWrite }: Trial): Promise<TrialResult> {
  if (path === undefined) {
    const state = context.site.state();
    const tool = serverTools(state.plan).find((candidate) => candidate.name === name);
    if (!tool) throw new ToolError("not_found", `The server offers no tool named ${name}.`);
    const call = { ...state, origin: publicOrigin(context), host: context.site };
    return timed(() => callServerTool(call, tool, input, AbortSignal.timeout(TIMEOUT_SECONDS * 1000)));
  }
  const planned = context.site.state().plan.tools;
  const options = { timeoutSeconds: TIMEOUT_SECONDS, confirmer: mayWrite ? ("auto" as const) : NO_WRITES };
  const viewName = planned.find(({ id, pack }) => id === "view_page" && pack === "actions")?.name;

  async function tryOn(tools: PageTools): Promise<TrialResult> {
    const tool = tools.list().find((candidate) => candidate.name === name);
    if (!tool) throw new ToolError("not_found", `${path} does not offer ${name}. Try a page where it applies.`);
    const from = tools.page.url();
    const trial = await timed(() => callTool(tools, tool, input, options));
    const { outcome } = await outcomeAfterLoads(tools, { tool, input, result: trial.result, viewName }, options);
    const { href, origin } = new URL(tools.page.url());
    const movedTo = href === from ? undefined : href.slice(origin.length);
    return { ...trial, outcome, movedTo };
  }
  const takesIds = planned.some((tool) => tool.name === name && tool.pack === "actions");
  return onPage(context, path, tryOn, takesIds);
}

async function timed(call: () => Promise<unknown>): Promise<TrialResult> {
  const startedAt = performance.now();
  const result = await call();
  return { result, ms: Math.round(performance.now() - startedAt) };
}
