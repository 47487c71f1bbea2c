import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { cpuMs } from "../../test/support/process-stats.js";

const SECONDS = 2;

/** The CPU time that these processes spend on one request, under load from wrk. */
export async function microsecondsPerRequest({ url, pids }, headers) {
  const spent = () => pids.reduce((sum, pid) => sum + cpuMs(pid), 0);
  const flags = Object.entries(headers).flatMap(([name, value]) => ["-H", `${name}: ${value}`]);
  const before = spent();
  const { stdout } = await promisify(execFile)("wrk", ["-t1", "-c16", `-d${SECONDS}s`, ...flags, url]);
  assert.doesNotMatch(stdout, /Non-2xx/);
  return ((spent() - before) * 1000) / Number(/(\d+) requests in/.exec(stdout)[1]);
}
