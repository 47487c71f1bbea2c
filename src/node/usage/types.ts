// What the usage store answers. The dashboard imports these types too.
import type { CountedCall } from "../../core/usage.ts";

export const RANGE_DAYS = [1, 7, 30, 90, 365] as const;

export interface StoredCall extends CountedCall {
  /** Seconds since 1970. */
  at: number;
}

export interface Figures {
  calls: number;
  errors: number;
  /** Searches and questions that found nothing. */
  empty: number;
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

export interface UsageSummary {
  /** Seconds from one point of `series` to the next. */
  step: number;
  total: Figures;
  series: (Figures & { start: number })[];
  tools: (Figures & { tool: string })[];
  sources: { source: CountedCall["source"]; calls: number }[];
  errors: { tool: string; outcome: string; calls: number }[];
  pages: { path: string; calls: number }[];
  misses: Miss[];
}

/** The last `days` days, as far as the retention period reaches. */
export interface Period {
  days: number;
  retentionDays: number;
  now: number;
}
