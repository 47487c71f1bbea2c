// Which agents came, what they read, what they did not find, and what Markdown saved them.
import { decodePath } from "../../core/paths.ts";
import {
  type AgentReads,
  FORMATS,
  type Format,
  OTHER_AGENT,
  PAST_LIMIT,
  type PageReads,
  type ReadFigures,
  type ReadsSummary,
  TOP_PAGES,
  type UsageSummary,
} from "../../node/usage/types.ts";
import { ago, counted, number, readerLink, roughly } from "../format.ts";
import { useApi } from "../hooks.ts";
import { Card, Empty, Table, Tiles } from "./basics.tsx";
import { Chart } from "./chart.tsx";

const FORMAT_NAMES: Record<Format, string> = { html: "HTML", markdown: "Markdown", llms: "llms.txt", mcp: "MCP" };
const NAMED_AGENTS = 2;

export const useReads = (days: number, agent = "") =>
  useApi<ReadsSummary>(`reads?${new URLSearchParams({ days: `${days}`, agent })}`, {
    everyMs: days > 30 ? 30_000 : 3000,
  });

const saved = ({ htmlTokens, markdownTokens }: ReadFigures) => Math.max(0, htmlTokens - markdownTokens);
const agentName = (agent: string) => (agent === OTHER_AGENT ? "Unnamed" : agent);
const byFormat = (figures: Record<Format, number>) =>
  FORMATS.filter((format) => figures[format] > 0)
    .sort((a, b) => figures[b] - figures[a])
    .map((format) => `${number(figures[format])}\u00a0${FORMAT_NAMES[format]}`)
    .join(", ");

/** With `agent`, the figures are that one's. Searches are not kept by agent. */
export function ReadTiles({ reads, calls, agent }: { reads: ReadsSummary; calls?: UsageSummary; agent?: string }) {
  const { total, agents, agentCount } = reads;
  if (agentCount === 0) return null;
  const busiest = agents.slice(0, NAMED_AGENTS).map((row) => agentName(row.agent));
  const searches = agent ? 0 : (calls?.total.empty ?? 0);
  return (
    <Tiles
      tiles={[
        agent
          ? { label: "Agent", value: agentName(agent), note: "by its own word" }
          : {
              label: "Agents",
              value: number(agentCount),
              note: busiest.join(", ") + (agentCount > NAMED_AGENTS ? ", …" : ""),
            },
        { label: "Reads", value: number(total.reads), note: byFormat(total) },
        {
          label: "Not found",
          value: number(total.missing + searches),
          note: agent
            ? "reads of missing addresses"
            : `${counted(total.missing, "read")}, ${number(searches)}\u00a0${searches === 1 ? "search" : "searches"}`,
        },
        {
          label: "Tokens saved",
          value: roughly(saved(total)),
          note:
            total.htmlTokens > 0
              ? `Markdown cost about ${Math.round((100 * saved(total)) / total.htmlTokens)}% less than HTML`
              : "No page was read as Markdown",
        },
      ]}
    />
  );
}

export function ReadsChart({ reads }: { reads: ReadsSummary }) {
  return reads.total.reads > 0 ? (
    <Chart
      label={`Chart of ${counted(reads.total.reads, "read")} over time`}
      summary={reads}
      series={[{ field: "reads", label: "Reads", colour: "--chart" }]}
      kind="bars"
      height={200}
    />
  ) : (
    <Empty title="No reads in this period">
      A read is Markdown, an llms file, an MCP call, or a page that a known AI agent fetched. People's page views are
      not counted.
    </Empty>
  );
}

interface AgentsProps {
  reads: ReadsSummary;
  chosen: string;
  onChoose(agent: string): void;
}

export function Agents({ reads: { agents, agentCount }, chosen, onChoose }: AgentsProps) {
  const rowOf = (row: AgentReads) => [
    <>
      <button
        type="button"
        class="link"
        aria-pressed={row.agent === chosen}
        onClick={() => onChoose(row.agent === chosen ? "" : row.agent)}
      >
        {agentName(row.agent)}
      </button>
      <p class="muted">{ago(row.lastAt * 1000)}</p>
    </>,
    number(row.reads),
    number(row.missing),
    saved(row) > 0 ? roughly(saved(row)) : "–",
  ];
  const cut = agentCount > agents.length ? ` These are the ${agents.length} busiest of ${number(agentCount)}.` : "";
  return (
    <Card
      title="Which agents came"
      note={`A name is only the agent's own claim, and anyone can send any. Choose one to see what it read.${cut}`}
    >
      <Table
        label="Reads by agent"
        head={["Agent, last seen", "Reads", "Missing", "Saved"]}
        rows={agents.map(rowOf)}
        isCapped
      />
    </Card>
  );
}

function pageName({ path }: PageReads, isMissing: boolean) {
  if (path === PAST_LIMIT) return "Others, past the day's limit";
  if (!path) return isMissing ? "Addresses that may be personal" : "Pages outside the index";
  return isMissing ? decodePath(path) : <a href={readerLink(path)}>{decodePath(path)}</a>;
}

function PagesTable({ label, pages, isMissing = false }: { label: string; pages: PageReads[]; isMissing?: boolean }) {
  const rows = pages.map((page) => [
    <>
      {pageName(page, isMissing)}
      <p class="muted">
        {page.agents.map(agentName).join(", ")}
        {page.moreAgents && " and more"}
      </p>
      {!isMissing && <p class="muted">{byFormat(page)}</p>}
    </>,
    number(page.reads),
  ]);
  return <Table label={label} head={isMissing ? ["Address", "Times"] : ["Page", "Reads"]} rows={rows} isCapped />;
}

const cutNote = (pages: PageReads[]) =>
  pages.length < TOP_PAGES ? "" : ` These are ${TOP_PAGES}, and the export has all.`;

export function ReadPages({ reads: { pages, missing }, agent }: { reads: ReadsSummary; agent: string }) {
  const who = agent ? agentName(agent) : "they";
  return (
    <div class="columns">
      <Card title={`What ${who} read`} note={`The busiest pages come first.${cutNote(pages)}`}>
        {pages.length > 0 ? (
          <PagesTable label="Reads by page" pages={pages} />
        ) : (
          <Empty title="No page">No read in this period was of a page.</Empty>
        )}
      </Card>
      <Card
        title={`What ${who} did not find`}
        note={`Addresses that are not there. A redirect mends one.${cutNote(missing)}`}
      >
        {missing.length > 0 ? (
          <PagesTable label="Missing addresses" pages={missing} isMissing />
        ) : (
          <Empty title="No missing address">Every address that was asked for is there.</Empty>
        )}
      </Card>
    </div>
  );
}
