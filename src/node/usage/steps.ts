// Which step of a tool has begun to fail, as when the site's pages have changed under a recorded tool.
import type { UsageDatabase } from "./database.ts";
import type { FailingStep, StoredCall } from "./types.ts";

const NOTE_SUCCESS = `
  INSERT INTO steps (tool, failures, ok_at) VALUES (:tool, 0, :at) ON CONFLICT DO UPDATE SET failures = 0, ok_at = :at`;
const GOES_ON = "failures > 0 AND step = :step";
const NOTE_FAILURE = `
  INSERT INTO steps VALUES (:tool, :step, :outcome, 1, :at, :at, NULL)
  ON CONFLICT DO UPDATE SET failures = iif(${GOES_ON}, failures + 1, 1), since = iif(${GOES_ON}, since, :at),
    step = :step, outcome = :outcome, failed_at = :at`;

export function noteSteps(db: UsageDatabase, calls: StoredCall[]): void {
  const lastSuccess = new Map(calls.filter(({ outcome }) => outcome === "ok").map((call) => [call.tool, call]));
  for (const call of calls) {
    const { tool, at, step, outcome } = call;
    if (step) db.run(NOTE_FAILURE, { tool, at, step, outcome });
    else if (lastSuccess.get(tool) === call) db.run(NOTE_SUCCESS, { tool, at });
  }
}

/** The tools that have not succeeded since a step failed. */
export function failingSteps(db: UsageDatabase): FailingStep[] {
  return db.all(
    "SELECT tool, step, outcome, failures, since, failed_at AS failedAt, ok_at AS okAt FROM steps WHERE failures > 0",
  );
}
