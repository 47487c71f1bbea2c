import { JobError } from "../errors.ts";
import { type CheckOptions, checkSite } from "./check-site.ts";
import type { CheckReport } from "./report.ts";

export type CheckJob = Omit<CheckOptions, "browser"> & { url: string };
/** An error loses its class between threads. */
export type CheckAnswer = CheckReport | { failure: string };

export default function run({ url, ...options }: CheckJob): Promise<CheckAnswer> {
  return checkSite(new URL(url), options).catch((error) => {
    if (error instanceof JobError) return { failure: error.message };
    throw error;
  });
}
