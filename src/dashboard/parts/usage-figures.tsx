// What the overview and the usage screen both show.
import type { ConsoleState } from "../../node/admin/api-types.ts";
import type { UsageSummary } from "../../node/usage/types.ts";
import { counted, duration, number, percent } from "../format.ts";
import { useApi } from "../hooks.ts";
import { Empty, Tiles } from "./basics.tsx";
import { Chart } from "./chart.tsx";

export const useSummary = (days: number, filter = "") =>
  // A long period costs more to sum, and a new call changes it less.
  useApi<UsageSummary>(`usage?${new URLSearchParams({ days: `${days}`, filter })}`, {
    everyMs: days > 30 ? 30_000 : 3000,
  });

export function UsageTiles({ summary: { total, sources } }: { summary: UsageSummary }) {
  if (total.calls === 0) return null;
  const overMcp = sources.find(({ source }) => source === "mcp")?.calls ?? 0;
  return (
    <Tiles
      tiles={[
        { label: "Calls", value: number(total.calls), note: `${number(overMcp)} of them over MCP` },
        { label: "Errors", value: percent(total.errors, total.calls), note: counted(total.errors, "call") },
        { label: "Found nothing", value: number(total.empty), note: "searches and questions" },
        { label: "Median time", value: duration(total.medianMs), note: `95% within ${duration(total.p95Ms)}` },
      ]}
    />
  );
}

export function CallsChart({ summary, state }: { summary: UsageSummary; state: ConsoleState }) {
  if (summary.total.calls > 0) {
    const series = [{ field: "calls", label: "Calls", colour: "--chart" } as const];
    const label = `Chart of ${counted(summary.total.calls, "call")} over time`;
    return <Chart label={label} summary={summary} series={series} kind="bars" height={200} />;
  }
  const example = state.tools.find(({ onServer, paths, inputSchema }) => onServer && !paths && !inputSchema.required);
  return state.usage.enabled ? (
    <Empty title="No calls in this period">
      They appear here seconds after an agent uses a tool.{" "}
      {example && (
        <>
          To make one yourself, run{" "}
          <code>
            toolfront call {state.home} {example.name}
          </code>
        </>
      )}
    </Empty>
  ) : (
    <Empty title="Counting is off">Switch it on at the foot of the Usage screen.</Empty>
  );
}
