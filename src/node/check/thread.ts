// A check inside `serve` runs on a thread of its own: parsing a page's scripts would hold up visitors.
import { Tinypool } from "tinypool";
import { JobError } from "../errors.ts";
import type { CheckReport } from "./report.ts";
import type { CheckAnswer, CheckJob } from "./worker.ts";

export async function checkOnThread(job: CheckJob): Promise<CheckReport> {
  const pool = new Tinypool({ filename: new URL("./worker.js", import.meta.url).href, minThreads: 1, maxThreads: 1 });
  // The job that meets the failure reports it.
  pool.on("error", () => {});
  const answer: CheckAnswer = await pool.run(job).finally(() => pool.destroy());
  if ("failure" in answer) throw new JobError(answer.failure);
  return answer;
}
