import type { ConsoleState } from "../../node/admin/api-types.ts";
import { counted } from "../format.ts";
import type { ScreenProps } from "../hooks.ts";
import { Card, Failure, Notice, Row, Switch } from "../parts/basics.tsx";
import { CallsChart, UsageTiles, useSummary } from "../parts/usage-figures.tsx";

function describe({ enabled, tools, index }: ConsoleState): string {
  if (!enabled) return "Your site passes through untouched.";
  const offered = counted(tools.filter(({ hidden }) => !hidden).length, "tool");
  if (index.snapshot) return `${offered} and ${counted(index.pageCount, "indexed page")}, plus the forms on each page.`;
  return index.failure
    ? `The site cannot be indexed: ${index.failure}.`
    : "Pages are served while the site is indexed.";
}

export function Overview({ state, change }: ScreenProps) {
  const { value: summary, error } = useSummary(30);
  const site = state.title || new URL(state.home).host;
  return (
    <>
      <section class={state.enabled ? "card master on" : "card master"}>
        <div>
          <h2>{state.enabled ? `Agents can use ${site}` : `Tools are off for ${site}`}</h2>
          <p class="muted">{describe(state)}</p>
        </div>
        <Switch label="Master switch" on={state.enabled} onChange={(on) => change({ set: "enabled", on })} />
      </section>
      <Failure message={error?.status ? error.message : undefined} />
      {summary && (
        <>
          <UsageTiles summary={summary} />
          <Card title="Calls in the last 30 days" actions={<a href="#usage">All usage</a>}>
            <CallsChart summary={summary} state={state} />
          </Card>
        </>
      )}
      <Card title="Packs" note={`Saved to ${state.config.path}, and effective on the next page view.`}>
        <ul class="rows two">
          {state.packs.map(({ id, summary, on }) => (
            <Row key={id} title={id} text={summary}>
              <Switch label={`${id} pack`} on={on} onChange={(on) => change({ set: "pack", id, on })} />
            </Row>
          ))}
        </ul>
      </Card>
      {state.enabled && (
        <Card title="How agents reach it">
          <ul class="rows">
            <Row title="In a browser with WebMCP" text={<code>{state.home}</code>} />
            {state.mcpEndpoint && <Row title="From any MCP client" text={<code>{state.mcpEndpoint}</code>} />}
          </ul>
          {!state.reachesStockBrowsers && (
            <Notice>
              Stock Chrome shows WebMCP only with an origin-trial token. Add <code>originTrialTokens</code>, or{" "}
              <code>polyfill</code>, to the config.
            </Notice>
          )}
        </Card>
      )}
    </>
  );
}
