import type { ConsoleState, PackSwitch } from "../../node/admin/api-types.ts";
import { counted } from "../format.ts";
import type { ScreenProps } from "../hooks.ts";
import { ReadsChart, ReadTiles, useReads } from "../parts/agent-reads.tsx";
import { Badge, Card, Code, Failure, Notice, Row, Switch } from "../parts/basics.tsx";
import { ClosedAreas } from "../parts/closed-areas.tsx";
import { Outage } from "../parts/site-health.tsx";
import { CallsChart, useSummary } from "../parts/usage-figures.tsx";

function headline({ enabled, probe, title, home }: ConsoleState): string {
  const site = title || new URL(home).host;
  if (!enabled) return `Tools are off for ${site}`;
  if (probe?.unreachable) return `Agents cannot reach the tools of ${site}`;
  if (probe?.down) return `Agents cannot open the pages of ${site}`;
  return probe ? `Agents can use ${site}` : `Tools are on for ${site}`;
}

function describe({ enabled, tools, index, packs, probe }: ConsoleState): string {
  if (!enabled) return "Your site passes through untouched.";
  if (probe?.unreachable) return "The public address does not lead to Toolfront. The steps below say more.";
  const offered = counted(tools.filter(({ hidden }) => !hidden).length, "tool");
  const forms = packs.some(({ id, on }) => id === "forms" && on) ? ", plus the forms on each page" : "";
  if (index.withheld) return "Pages are served, but the index is withheld from visitors. The steps below say why.";
  if (index.snapshot) return `${offered} and ${counted(index.pageCount, "indexed page")}${forms}.`;
  return index.failure ? "The site has no index yet." : "Pages are served while the site is indexed.";
}

export function Overview(screen: ScreenProps) {
  const { state, change } = screen;
  const { value: summary, error } = useSummary(30);
  const { value: reads } = useReads(30);
  const isWell = state.enabled && !state.probe?.down && !state.probe?.unreachable;
  // The areas that start with `*` are WordPress's. Every such site links to them, and none lives there.
  const closed = state.areas.find(
    ({ area, isOpen, seenAt, isSetByHand }) => seenAt && !isOpen && !isSetByHand && area.startsWith("/"),
  );
  return (
    <>
      <section class={isWell ? "card master on" : "card master"}>
        <div>
          <h2>{headline(state)}</h2>
          <p class="muted">{describe(state)}</p>
        </div>
        <Switch label="Master switch" on={state.enabled} onChange={(on) => change({ set: "enabled", on })} />
      </section>
      <Outage state={state} />
      {state.enabled && closed && (
        <Notice>
          Agents get no tools under {closed.area}, which is closed by default. If your application lives there, open it
          at the foot of this page.
        </Notice>
      )}
      {state.enabled && <Launch state={state} />}
      <Failure message={error?.status ? error.message : undefined} />
      {summary && reads && (
        <>
          <ReadTiles reads={reads} calls={summary} />
          <div class="columns">
            <Card title="Reads in the last 30 days">
              <ReadsChart reads={reads} />
            </Card>
            <Card title="Calls in the last 30 days" actions={<a href="#usage">All usage</a>}>
              <CallsChart summary={summary} state={state} />
            </Card>
          </div>
        </>
      )}
      <Card title="Packs" note={`Saved to ${state.config.path}, and effective on the next page view.`}>
        <ul class="rows two">
          {state.packs.flatMap(({ part, ...pack }) => [
            <PackRow
              key={pack.id}
              shown={pack}
              label={`${pack.id} pack`}
              onChange={(on) => change({ set: "pack", id: pack.id, on })}
            />,
            part && (
              <PackRow
                key={part.id}
                shown={{ ...part, id: `${pack.id}: ${part.id}` }}
                label={`${pack.id} ${part.id}`}
                onChange={(on) => change({ set: "pack", id: pack.id, option: part.id, on })}
              />
            ),
          ])}
        </ul>
      </Card>
      <ClosedAreas {...screen} />
    </>
  );
}

function PackRow({ shown, label, onChange }: { shown: PackSwitch; label: string; onChange(on: boolean): void }) {
  const { id, summary, on, isIdle, why } = shown;
  const title = (
    <>
      {id} {isIdle && <Badge>No tools on this site</Badge>}
    </>
  );
  return (
    <Row title={title} text={[summary, why].filter(Boolean).join(" ")}>
      <Switch label={label} on={on} onChange={onChange} />
    </Row>
  );
}

function Launch({ state: { steps, mcpEndpoint, home, probe } }: { state: ConsoleState }) {
  const open = steps.filter(({ isDone }) => !isDone);
  const done = steps.filter(({ isDone }) => isDone);
  const title = open.length > 0 ? `${counted(open.length, "step")} to go live` : "Ready for real agents";
  const client = { mcpServers: { [new URL(home).hostname]: { type: "http", url: mcpEndpoint } } };
  return (
    <Card
      title={probe ? title : "Checking the public address"}
      note="Toolfront asks the address as a visitor would, while this page is open."
    >
      <ul class="rows two">
        {[...open, ...done].map(({ title, text, isDone, isChecking }) => (
          <Row
            key={title + text}
            title={
              <>
                {title}{" "}
                {isChecking ? (
                  <Badge>Checking</Badge>
                ) : (
                  <Badge tone={isDone ? "good" : "warn"}>{isDone ? "Done" : "To do"}</Badge>
                )}
              </>
            }
            text={text}
          />
        ))}
      </ul>
      {mcpEndpoint && probe && !probe.unreachable && (
        <>
          <p class="muted">An MCP client can use the read tools now. Add this line to its settings:</p>
          <Code label="Settings for an MCP client">{JSON.stringify(client)}</Code>
        </>
      )}
    </Card>
  );
}
