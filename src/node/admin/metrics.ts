import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import { onAccess } from "../proxy/access-log.ts";
import { AI_AGENTS } from "../usage/agent-names.ts";
import { LATENCY_BOUNDS_MS } from "../usage/latency.ts";
import { OTHER_AGENT } from "../usage/types.ts";
import type { AdminContext } from "./context.ts";

const REQUEST_SECONDS = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10];
/** Besides the known AI agents. A label stays until the process ends. */
const MAX_AGENT_LABELS = 100;

/** Counts in memory, since this process started. Every label comes from a closed list, or a bounded one. */
export function createMetrics({ site, usage, config, proxy }: AdminContext): Registry {
  const registry = new Registry();
  const metric = (name: string, help: string) => ({ name: `toolfront_${name}`, help, registers: [registry] });
  collectDefaultMetrics({ register: registry, eventLoopMonitoringPrecision: 100 });

  const calls = new Counter({
    ...metric("tool_calls_total", "Tool calls, from pages and at the MCP endpoint."),
    labelNames: ["tool", "source", "outcome"],
  });
  const settled = new Counter({
    ...metric("tool_calls_settled_total", "How calls ended that were counted as pending."),
    labelNames: ["tool", "outcome"],
  });
  const seconds = new Histogram({
    ...metric("tool_call_duration_seconds", "How long tool calls took."),
    labelNames: ["tool"],
    buckets: LATENCY_BOUNDS_MS.map((ms) => ms / 1000),
  });
  const sizes = new Counter({
    ...metric("tool_result_characters_total", "Characters of JSON that tools returned."),
    labelNames: ["tool"],
  });
  const dropped = new Counter(
    metric("usage_dropped_calls_total", "Calls and reads that were not stored: the queue was full."),
  );
  usage.on("dropped", (count) => dropped.inc(count));
  usage.on("call", ({ tool, source, outcome, ms, chars, settles }) => {
    if (settles) return settled.inc({ tool, outcome });
    calls.inc({ tool, source, outcome });
    seconds.observe({ tool }, ms / 1000);
    sizes.inc({ tool }, chars);
  });

  const reads = new Counter({
    ...metric(
      "agent_reads_total",
      "Reads of Markdown and llms files, MCP calls, and pages fetched by known AI agents.",
    ),
    labelNames: ["agent", "format"],
  });
  const labels = new Set<string>();
  usage.on("reads", (sums) => {
    for (const { agent, format, reads: count } of sums) {
      const isKnown = AI_AGENTS.has(agent);
      if (!isKnown && labels.size < MAX_AGENT_LABELS) labels.add(agent);
      reads.inc({ agent: isKnown || labels.has(agent) ? agent : OTHER_AGENT, format }, count);
    }
  });

  const requests = new Counter({
    ...metric("http_requests_total", "Requests at the public port."),
    labelNames: ["status"],
  });
  const waits = new Histogram({
    ...metric("http_request_duration_seconds", "How long requests at the public port took, to their last byte."),
    labelNames: ["status"],
    buckets: REQUEST_SECONDS,
  });
  onAccess(proxy, ({ status, ms }) => {
    requests.inc({ status });
    waits.observe({ status: `${Math.floor(status / 100)}xx` }, ms / 1000);
  });
  const failures = new Counter(metric("crawl_failures_total", "Crawls that failed."));
  site.on("crawlFailed", () => failures.inc());

  const gauge = (name: string, help: string, read: () => number | boolean) =>
    new Gauge({
      ...metric(name, help),
      collect() {
        this.set(Number(read()));
      },
    });
  gauge("enabled", "1 while the master switch is on.", () => site.config.enabled);
  gauge("config_ok", "0 while the config file is broken and an older config runs.", () => !config.problem);
  gauge("usage_store_ok", "0 while calls cannot be stored.", () => !usage.failure);
  gauge("damaged_files", "Files of the snapshot that are known to be damaged.", () => site.damagedFiles().length);
  gauge("crawl_ok", "0 while crawls fail.", () => !site.scheduler?.status.failure);
  gauge(
    "held_pages",
    "Pages that fail, and whose last good text is served.",
    () => site.scheduler?.status.report?.held?.length ?? 0,
  );
  gauge("indexed_pages", "Pages in the index that is served.", () => site.state().snapshot?.meta.pageCount ?? 0);
  gauge(
    "last_crawl_timestamp_seconds",
    "When the last crawl finished, or 0.",
    () => new Date(site.scheduler?.status.report?.finishedAt ?? 0).getTime() / 1000,
  );
  return registry;
}
