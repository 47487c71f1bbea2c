// Agents' reads in the store. Only sums are kept: by hour, day and block, for each agent, page and format.
import { BLOCK, DAY, SPANS, type UsageDatabase } from "./database.ts";
import { spansOf } from "./read.ts";
import {
  type AgentReads,
  FORMATS,
  MAX_LISTED_AGENTS,
  type PageReads,
  type Period,
  type ReadFigures,
  type ReadsSummary,
  type StoredRead,
  TOP_PAGES,
} from "./types.ts";

/** Stands for all agents together, so that the busiest pages are found without a look at each agent's. */
const ALL = "";
const EXPORT_STEP = 5000;
const AGENTS_OF_A_PAGE = 3;

const FIELDS = ["at", "agent", "format", "path", "isMissing", "reads", "markdownTokens", "htmlTokens"] as const;
const NEW_BATCH = `CREATE TEMP TABLE IF NOT EXISTS batch (${FIELDS})`;
const FILL_BATCH = `INSERT INTO batch SELECT ${FIELDS.map((_, column) => `value ->> ${column}`)} FROM json_each(:rows)`;

const sumsFor = (span: number) => [
  `INSERT INTO agents
   SELECT ${span}, at - at % ${span}, agent, format, sum(reads), sum(reads * isMissing), total(markdownTokens),
     total(htmlTokens), max(at)
   FROM batch WHERE true GROUP BY 2, agent, format
   ON CONFLICT DO UPDATE SET last_at = max(last_at, excluded.last_at),
     ${["reads", "missing", "markdown_tokens", "html_tokens"].map((column) => `${column} = ${column} + excluded.${column}`)}`,
  ...["agent", `'${ALL}'`].map(
    (agent) => `
      INSERT INTO reads SELECT ${span}, at - at % ${span}, ${agent}, isMissing, path, format, reads FROM batch WHERE true
      ON CONFLICT DO UPDATE SET reads = reads + excluded.reads`,
  ),
];
const SUMS = SPANS.flatMap(sumsFor);

export function writeReads(db: UsageDatabase, reads: StoredRead[]): void {
  db.transaction(() => {
    db.run(NEW_BATCH);
    db.run(FILL_BATCH, { rows: JSON.stringify(reads.map((read) => FIELDS.map((field) => read[field]))) });
    for (const sql of SUMS) db.run(sql);
    db.run("DELETE FROM batch");
  });
}

/** The spans that make up the period: whole blocks, and single days or hours only up to the first block. */
function spansIn(period: Period): string {
  const { span, since } = spansOf(period);
  const spans: [length: number, start: number][] = [];
  for (let start = since; start <= period.now; ) {
    const length = span === DAY && start % BLOCK === 0 ? BLOCK : span;
    spans.push([length, start]);
    start += length;
  }
  return JSON.stringify(spans);
}

/** CROSS JOIN keeps this order, so that each span is one range of the table's key. */
const within = (table: string, ...lists: string[]) =>
  `FROM json_each(:spans) AS part ${lists.join(" ")} CROSS JOIN ${table} AS sums
   WHERE span = part.value ->> 0 AND start = part.value ->> 1`;
const BY_FORMAT = FORMATS.map((format) => `total(reads * (format = '${format}')) AS ${format}`);
const FIGURES = `total(reads) AS reads, total(missing) AS missing, total(markdown_tokens) AS markdownTokens,
  total(html_tokens) AS htmlTokens, ${BY_FORMAT}`;
const OF_AGENT = `:agent IN ('${ALL}', agent)`;

function busiestPages(db: UsageDatabase, spans: string, agent: string, isMissing: boolean, agents: string[]) {
  const kind = { spans, isMissing: Number(isMissing) };
  const pages = db.all<Omit<PageReads, "agents" | "moreAgents">>(
    `SELECT sums.path, total(reads) AS reads, ${BY_FORMAT} ${within("reads")} AND agent = :agent
       AND is_missing = :isMissing AND NOT (format = 'mcp' AND sums.path = '')
     GROUP BY sums.path ORDER BY 2 DESC, 1 LIMIT ${TOP_PAGES}`,
    { ...kind, agent },
  );
  const readers = db.all<{ path: string; agent: string }>(
    `SELECT sums.path, agent ${within("reads", "CROSS JOIN json_each(:agents) AS name CROSS JOIN json_each(:paths) AS page")}
       AND agent = name.value AND is_missing = :isMissing AND sums.path = page.value
       AND NOT (format = 'mcp' AND sums.path = '')
     GROUP BY 1, 2 ORDER BY total(reads) DESC, agent`,
    { ...kind, agents: JSON.stringify(agent ? [agent] : agents), paths: JSON.stringify(pages.map(({ path }) => path)) },
  );
  return pages.map((page) => {
    const names = readers.filter(({ path }) => path === page.path).map((reader) => reader.agent);
    return { ...page, agents: names.slice(0, AGENTS_OF_A_PAGE), moreAgents: names.length > AGENTS_OF_A_PAGE };
  });
}

/** With `agent`, all but the list of agents is that agent's alone. */
export function summarizeReads(db: UsageDatabase, period: Period, agent = ALL): ReadsSummary {
  const { span, since } = spansOf(period);
  const spans = spansIn(period);
  const agents = db.all<AgentReads>(
    `SELECT agent, ${FIGURES}, max(last_at) AS lastAt ${within("agents")} GROUP BY agent ORDER BY 2 DESC, agent`,
    { spans },
  );
  const listed = agents.slice(0, MAX_LISTED_AGENTS);
  const names = listed.map((row) => row.agent);
  const bySpan = db.all<{ start: number; reads: number }>(
    `SELECT start, total(reads) AS reads FROM agents WHERE span = :span AND start >= :since AND ${OF_AGENT} GROUP BY start`,
    { span, since, agent },
  );
  const sums = new Map(bySpan.map(({ start, reads }) => [start, reads]));
  const starts = Array.from({ length: Math.floor((period.now - since) / span) + 1 }, (_, i) => since + i * span);
  return {
    step: span,
    total: db.all(`SELECT ${FIGURES} ${within("agents")} AND ${OF_AGENT}`, { spans, agent })[0] as ReadFigures,
    series: starts.map((start) => ({ start, reads: sums.get(start) ?? 0 })),
    agents: listed,
    agentCount: agents.length,
    pages: busiestPages(db, spans, agent, false, names),
    missing: busiestPages(db, spans, agent, true, names),
  };
}

export interface ListedRead {
  start: number;
  agent: string;
  isMissing: number;
  path: string;
  format: string;
  reads: number;
}

/** The period's next sums, in the order of the table's key. */
export function listReads(db: UsageDatabase, period: Period, after?: ListedRead): ListedRead[] {
  const { span, since } = spansOf(period);
  const { start = since, agent = ALL, isMissing = 0, path = "", format = "" } = after ?? {};
  return db.all(
    `SELECT start, agent, is_missing AS isMissing, path, format, reads FROM reads
     WHERE (span, start, agent, is_missing, path, format) > (:span, :start, :agent, :isMissing, :path, :format)
       AND span <= :span AND agent != '${ALL}'
     ORDER BY span, start, agent, is_missing, path, format LIMIT ${EXPORT_STEP}`,
    { span, start, agent, isMissing, path, format },
  );
}
