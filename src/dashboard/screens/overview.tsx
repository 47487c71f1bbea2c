import type { ConsoleState } from "../../node/admin/api-types.ts";
import { counted } from "../format.ts";
import type { ScreenProps } from "../hooks.ts";
import { Badge, Card, Code, Failure, Row, Switch } from "../parts/basics.tsx";
import { CallsChart, UsageTiles, useSummary } from "../parts/usage-figures.tsx";

function describe({ enabled, tools, index, packs }: ConsoleState): string {
  if (!enabled) return "Your site passes through untouched.";
  const offered = counted(tools.filter(({ hidden }) => !hidden).length, "tool");
  const forms = packs.some(({ id, on }) => id === "forms" && on) ? ", plus the forms on each page" : "";
  if (index.withheld) return "Pages are served, but the index is withheld from visitors. The steps below say why.";
  if (index.snapshot) return `${offered} and ${counted(index.pageCount, "indexed page")}${forms}.`;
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
      {state.enabled && <Launch state={state} />}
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
          {state.packs.map(({ id, summary, on, isIdle }) => (
            <Row
              key={id}
              title={
                <>
                  {id} {isIdle && <Badge>No tools on this site</Badge>}
                </>
              }
              text={summary}
            >
              <Switch label={`${id} pack`} on={on} onChange={(on) => change({ set: "pack", id, on })} />
            </Row>
          ))}
        </ul>
      </Card>
    </>
  );
}

function Launch({ state: { steps, mcpEndpoint, home } }: { state: ConsoleState }) {
  const open = steps.filter(({ isDone }) => !isDone);
  const done = steps.filter(({ isDone }) => isDone);
  const client = { mcpServers: { [new URL(home).hostname]: { type: "http", url: mcpEndpoint } } };
  return (
    <Card title={open.length > 0 ? `${counted(open.length, "step")} to go live` : "Ready for real agents"}>
      <ul class="rows two">
        {[...open, ...done].map(({ title, text, isDone }) => (
          <Row
            key={title + text}
            title={
              <>
                {title} <Badge tone={isDone ? "good" : "warn"}>{isDone ? "Done" : "To do"}</Badge>
              </>
            }
            text={text}
          />
        ))}
      </ul>
      {mcpEndpoint && (
        <>
          <p class="muted">An MCP client can use the read tools now. Add this line to its settings:</p>
          <Code label="Settings for an MCP client">{JSON.stringify(client)}</Code>
        </>
      )}
    </Card>
  );
}
