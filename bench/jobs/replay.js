// Jobs whose plans are the calls that a model made, which had seen only the job and the tools. They are in plans.json,
// with each id replaced by its control's label.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

const PLANS = JSON.parse(readFileSync(new URL("plans.json", import.meta.url), "utf8"));

/** Whether the application's SQLite database gives exactly this answer. */
export const sql =
  (query, answer) =>
  ({ origin }) =>
    execFileSync("sqlite3", ["-readonly", origin.database(), query], { encoding: "utf8" }).trim() === answer;

export const replayed = (app, start, jobs) =>
  Object.entries(jobs).map(([id, job]) => ({
    id: `${app}-${id}`,
    start,
    signedIn: true,
    plan: (agent) => agent.replay(PLANS[id] ?? []),
    ...job,
  }));
