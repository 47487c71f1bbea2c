// What the usage store answers. The dashboard imports these types too.
import type { CountedCall } from "../../core/usage.ts";

export const RANGE_DAYS = [1, 7, 30, 90, 365] as const;
/** Of the busiest pages, and of the commonest errors. */
export const TOP_ROWS = 10;

export interface StoredCall extends CountedCall {
  /** Seconds since 1970. */
  at: number;
}

export interface Figures {
  calls: number;
  errors: number;
  /** Searches and questions that found nothing, or only weak matches. */
  empty: number;
  /** The visitor answered a prompt with Deny. */
  denied: number;
  /** The prompt was left open until it timed out, or the page or the agent went. */
  unanswered: number;
  /** Writes whose end the agent was never told. */
  pending: number;
  /** Estimated from a histogram. Null without calls. */
  medianMs: number | null;
  p95Ms: number | null;
  meanChars: number | null;
}

export interface Miss {
  text: string;
  tool: string;
  calls: number;
  lastAt: number;
}

/** Times are seconds since 1970. */
export interface FailingStep {
  tool: string;
  /** From 1. */
  step: number;
  /** Of the last failure. With `unconfirmed`, the steps ran and the expected result did not come. */
  outcome: string;
  /** Calls in a row that failed there, the first of them at `since`. */
  failures: number;
  since: number;
  failedAt: number;
  okAt: number | null;
}

export interface UsageSummary {
  /** Seconds from one point of `series` to the next. */
  step: number;
  total: Figures;
  series: (Figures & { start: number })[];
  tools: (Figures & { tool: string })[];
  sources: { source: CountedCall["source"]; calls: number }[];
  errors: { tool: string; outcome: string; calls: number }[];
  pages: { path: string; calls: number }[];
  /** The commonest of those that match. */
  misses: Miss[];
  missCounts: { all: number; matching: number };
}

/** The last `days` days, as far as the retention period reaches. */
export interface Period {
  days: number;
  retentionDays: number;
  now: number;
}

export const FORMATS = ["html", "markdown", "llms", "mcp"] as const;
export type Format = (typeof FORMATS)[number];

/** An agent that no table knows, or one past the day's limit of names. */
export const OTHER_AGENT = "other";
/** In the place of a path, for the reads that are past a limit. */
export const PAST_LIMIT = "*";
export const MAX_LISTED_AGENTS = 50;
export const TOP_PAGES = 15;

export const READ_LIMITS = {
  /** In a day, besides the known AI agents. */
  names: 50,
  /** Distinct sets of agent, format and path in a day. */
  pages: 20_000,
  missing: 1000,
  addressChars: 500,
};

/** Reads that are alike. */
export interface StoredRead {
  /** Of the first, in seconds since 1970. */
  at: number;
  agent: string;
  format: Format;
  /** An indexed page, an llms file, a missing address or `PAST_LIMIT`. Empty for any other address, and for none. */
  path: string;
  isMissing: boolean;
  reads: number;
  /** Estimated, of pages that were converted: what was sent, and what their HTML would have cost. */
  markdownTokens: number;
  htmlTokens: number;
}

export interface ReadFigures
  extends Record<Format, number>,
    Pick<StoredRead, "reads" | "markdownTokens" | "htmlTokens"> {
  /** Those of the reads that asked for an address which is not there. */
  missing: number;
}

export interface AgentReads extends ReadFigures {
  agent: string;
  lastAt: number;
}

export interface PageReads extends Record<Format, number> {
  path: string;
  reads: number;
  /** The few that asked most often. */
  agents: string[];
  moreAgents: boolean;
}

export interface ReadsSummary {
  step: number;
  total: ReadFigures;
  series: { start: number; reads: number }[];
  /** The busiest of `agentCount`. */
  agents: AgentReads[];
  agentCount: number;
  pages: PageReads[];
  missing: PageReads[];
}
