/** Part of the stored format: each bound is a column. */
export const LATENCY_BOUNDS_MS = [1, 2, 5, 10, 20, 35, 50, 100, 200, 350, 500, 1000, 2000, 5000, 10_000, 30_000];

export interface Histogram {
  calls: number;
  slowest: number;
  /** For each bound, the calls that took at most that long. */
  within: number[];
}

/** The time within which `share` of the calls ended, taking the calls between two bounds as evenly spread. */
export function percentile({ calls, slowest, within }: Histogram, share: number): number | null {
  if (calls === 0) return null;
  const rank = Math.ceil(calls * share);
  const counts = [...within, calls];
  const bucket = counts.findIndex((count) => count >= rank);
  const [before = 0, upTo = calls] = [counts[bucket - 1], counts[bucket]];
  const low = LATENCY_BOUNDS_MS[bucket - 1] ?? 0;
  const high = Math.min(LATENCY_BOUNDS_MS[bucket] ?? slowest, slowest);
  return Math.round(low + ((high - low) * (rank - before)) / (upTo - before));
}
