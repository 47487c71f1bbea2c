import { useState } from "preact/hooks";
import { decodePath } from "../../core/paths.ts";
import { RANGE_DAYS, TOP_ROWS, type UsageSummary } from "../../node/usage/types.ts";
import { api, download } from "../api.ts";
import { counted, duration, number, percent, readerLink, spanLabel } from "../format.ts";
import { type ScreenProps, useJob } from "../hooks.ts";
import { Agents, ReadPages, ReadsChart, ReadTiles, useReads } from "../parts/agent-reads.tsx";
import { Card, Empty, Failure, Loading, Notice, Row, Switch, Table } from "../parts/basics.tsx";
import { Chart } from "../parts/chart.tsx";
import { Unanswered } from "../parts/unanswered.tsx";
import { CallsChart, UsageTiles, useSummary } from "../parts/usage-figures.tsx";

const rangeLabel = (days: number) => (days === 1 ? "Day" : days === 365 ? "Year" : `${days} days`);

type Props = Pick<ScreenProps, "state"> & { summary: UsageSummary };

export function Usage(screen: ScreenProps) {
  const { state, change } = screen;
  const [days, setDays] = useState(30);
  const [filter, setFilter] = useState("");
  const { value: summary, error, reload } = useSummary(days, filter);
  const [agent, setAgent] = useState("");
  const { value: reads } = useReads(days, agent);
  const job = useJob();
  const { enabled, misses, retentionDays, failure } = state.usage;
  const exportButton = (name: string, label: string) => (
    <button
      type="button"
      aria-disabled={job.isRunning}
      onClick={() => job.run(() => download(name, { days: `${days}` }))}
    >
      {label}
    </button>
  );
  const forget = () =>
    confirm("Delete every stored search and question? The counts stay.") &&
    job.run(() => api("forget-misses", {}).then(reload));

  return (
    <>
      <div class="toolbar">
        <fieldset class="segments" aria-label="Period">
          {RANGE_DAYS.map((range) => (
            <button key={range} type="button" aria-pressed={range === days} onClick={() => setDays(range)}>
              {rangeLabel(range)}
            </button>
          ))}
        </fieldset>
        <div class="actions">
          {agent && (
            <button type="button" onClick={() => setAgent("")}>
              All agents
            </button>
          )}
          {exportButton("reads.csv", "Export reads as CSV")}
        </div>
      </div>
      {failure && (
        <Notice tone="warn" title="Calls and reads are not being stored. Visitors are not affected.">
          {failure}
        </Notice>
      )}
      <Failure message={job.error ?? (error?.status && error.message !== failure ? error.message : undefined)} />
      {!summary && !error && <Loading />}
      {reads && (
        <>
          <ReadTiles reads={reads} calls={summary} agent={agent} />
          <div class="columns">
            {reads.agentCount > 0 && <Agents reads={reads} chosen={agent} onChoose={setAgent} />}
            <Card
              title={reads.step < 86_400 ? "Reads per hour" : "Reads per day"}
              note="Only requests that pass through Toolfront are counted."
            >
              <ReadsChart reads={reads} />
            </Card>
          </div>
          {reads.agentCount > 0 && <ReadPages reads={reads} agent={agent} />}
        </>
      )}
      {summary && (
        <>
          <Card
            title="Unanswered"
            note="Searches and questions that found nothing, or only weak matches. Answer one, and the next agent gets it."
            actions={
              summary.missCounts.all > 0 && (
                <>
                  {exportButton("misses.csv", "Export as CSV")}
                  <button type="button" onClick={forget}>
                    Delete all
                  </button>
                </>
              )
            }
          >
            <Unanswered summary={summary} screen={screen} filter={filter} onFilter={setFilter} />
          </Card>
          <div class="toolbar">
            <h2 class="part">Tool calls</h2>
            {exportButton("calls.csv", "Export calls as CSV")}
          </div>
          <UsageTiles summary={summary} />
          <Card title={summary.step < 86_400 ? "Calls per hour" : "Calls per day"}>
            <CallsChart summary={summary} state={state} />
            {summary.total.calls > 0 && <SeriesTable summary={summary} />}
          </Card>
          {summary.total.calls > 0 && <Trends summary={summary} />}
          {summary.total.calls > 0 && <Breakdown summary={summary} state={state} />}
        </>
      )}
      <Card title="What is kept" note={`On this server only, for ${counted(retentionDays, "day")}.`}>
        <ul class="rows">
          <Row
            title="Count calls and reads"
            text="Agent, tool, page, outcome, time and size. No arguments, cookies or network addresses."
          >
            <Switch label="Count calls and reads" on={enabled} onChange={(on) => change({ set: "usage", on })} />
          </Row>
          <Row
            title="Keep unanswered text"
            text="The words of searches and questions that found nothing. They may be personal."
          >
            <Switch label="Keep unanswered text" on={misses} onChange={(on) => change({ set: "misses", on })} />
          </Row>
        </ul>
      </Card>
    </>
  );
}

const nameOf = ({ overrides }: Props["state"], id: string) => <code>{overrides[id]?.name ?? id}</code>;

function SeriesTable({ summary: { series, step } }: Pick<Props, "summary">) {
  const [isOpen, setOpen] = useState(false);
  const rows = (isOpen ? series.toReversed() : []).map(({ start, calls, errors, medianMs, p95Ms }) => [
    spanLabel(start, step),
    number(calls),
    number(errors),
    duration(medianMs),
    duration(p95Ms),
  ]);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Show the charts as a table</summary>
      <Table label="Calls over time" head={["When", "Calls", "Errors", "Median", "95% within"]} rows={rows} />
    </details>
  );
}

function Trends({ summary }: Pick<Props, "summary">) {
  const { errors, medianMs } = summary.total;
  return (
    <div class="columns">
      <Card title="Errors">
        <Chart
          label={`Chart of ${counted(errors, "error")} over time`}
          summary={summary}
          kind="bars"
          series={[{ field: "errors", label: "Errors", colour: "--chart-bad" }]}
        />
      </Card>
      <Card title="Latency">
        <Chart
          label={`Chart of latency over time, with a median of ${duration(medianMs)}`}
          summary={summary}
          kind="lines"
          format={duration}
          series={[
            { field: "medianMs", label: "Median", colour: "--chart" },
            { field: "p95Ms", label: "95%", colour: "--chart-other" },
          ]}
        />
      </Card>
    </div>
  );
}

function Prompts({ summary, state }: Props) {
  const asks = (id: string) => state.tools.some((tool) => tool.id === id && tool.effect === "write");
  const rows = summary.tools
    .filter(({ tool, denied, unanswered, pending }) => denied + unanswered + pending > 0 || asks(tool))
    .map(({ tool, calls, errors, denied, unanswered, pending }) => [
      nameOf(state, tool),
      ...[calls - errors - denied - unanswered - pending, errors, denied, unanswered, pending].map(number),
    ]);
  const head = ["Tool", "Done", "Failed", "Denied", "Unanswered", "End not seen"];
  return (
    <Card
      title="What visitors allowed"
      note="Tools that change something wait for the visitor's Allow. An end is not seen where the page moved on, and the agent did not ask how it went."
    >
      {rows.length > 0 ? (
        <Table label="Allowed and denied calls" head={head} rows={rows} />
      ) : (
        <Empty title="No visitor was asked">No agent called such a tool in this period.</Empty>
      )}
    </Card>
  );
}

const cutNote = (rows: unknown[]) =>
  rows.length < TOP_ROWS ? undefined : `The first ${TOP_ROWS}. The export has all.`;

function Breakdown({ summary, state }: Props) {
  const tools = summary.tools.map(({ tool, calls, errors, empty, medianMs, p95Ms, meanChars }) => [
    nameOf(state, tool),
    number(calls),
    percent(errors, calls),
    number(empty),
    duration(medianMs),
    duration(p95Ms),
    number(meanChars ?? 0),
  ]);
  const pages = summary.pages.map(({ path, calls }) => [
    path ? <a href={readerLink(path)}>{decodePath(path)}</a> : "Pages outside the index",
    number(calls),
  ]);
  const errors = summary.errors.map(({ tool, outcome, calls }) => [
    nameOf(state, tool),
    outcome.replaceAll("_", " "),
    number(calls),
  ]);
  return (
    <>
      <Card title="By tool">
        <Table
          label="Calls by tool"
          head={["Tool", "Calls", "Errors", "Found nothing", "Median", "95% within", "Mean characters"]}
          rows={tools}
        />
      </Card>
      <Prompts summary={summary} state={state} />
      <div class="columns">
        <Card title="Busiest pages" note={cutNote(pages)}>
          {pages.length > 0 ? (
            <Table label="Calls by page" head={["Page", "Calls"]} rows={pages} />
          ) : (
            <Empty title="No calls from pages">Every call came over MCP.</Empty>
          )}
        </Card>
        <Card title="Commonest errors" note={cutNote(errors)}>
          {errors.length > 0 ? (
            <Table label="Errors by tool" head={["Tool", "Error", "Calls"]} textColumns={2} rows={errors} />
          ) : (
            <Empty title="No errors">Every call was answered.</Empty>
          )}
        </Card>
      </div>
    </>
  );
}
