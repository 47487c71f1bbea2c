export const REPORT_VERSION = 1;

export const SKIP_REASONS = {
  excluded: "excluded by the config, or a usual admin area",
  action: "looks like an action URL (safeUrls overrides)",
  robots: "disallowed by robots.txt (crawl.obeyRobots overrides)",
  noindex: "marked noindex (crawl.obeyNoindex overrides)",
  outside: "outside the path being indexed",
  redirect: "redirects",
  duplicate: "repeats another page",
  "not-html": "not an HTML page",
  password: "needs a password",
  guarded: "closed to strangers by an .htaccess file",
  unlisted: "no sitemap or link names it (crawl.start overrides)",
  paid: "marked as paid, with isAccessibleForFree",
  status: "answers with an error",
  failed: "could not be fetched",
  "too-large": "past a size or nesting limit",
  empty: "has no text",
  shell: "an empty shell that script fills (--render reads it)",
  trap: "only sorts or filters, like others that held nothing new (crawl.start overrides)",
  limit: "past the crawl's limit (crawl.maxPages)",
} as const;

export type SkipReason = keyof typeof SKIP_REASONS;

export interface Skip {
  reason: SkipReason;
  /** The other page, the status or the error. */
  detail?: string;
}

export interface CrawlProgress {
  fetched: number;
  queued: number;
  indexed: number;
}

/** For the owner only: it names addresses that are not published. */
export interface CrawlReport {
  version: typeof REPORT_VERSION;
  finishedAt: string;
  seconds: number;
  indexed: string[];
  skipped: (Skip & { path: string })[];
  /** Pages that failed, and whose last good text is still published. */
  held?: string[];
  /** Each names its fix. */
  warnings: string[];
}

export function describeSkip({ reason, detail }: Skip): string {
  return detail ? `${SKIP_REASONS[reason]}: ${detail}` : SKIP_REASONS[reason];
}

/** The reasons, most frequent first. */
export function countSkips(skipped: Skip[]): [SkipReason, number][] {
  const counts = new Map<SkipReason, number>();
  for (const { reason } of skipped) counts.set(reason, (counts.get(reason) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}
