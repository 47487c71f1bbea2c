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
