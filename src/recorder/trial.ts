// Runs a tool that is not saved yet, as an agent's call would, and tells the dashboard how it went.
import { callTool } from "../bridge/call.ts";
import { contextOf } from "../bridge/context.ts";
import type { Session } from "../bridge/session.ts";
import { watchPage } from "../bridge/watch.ts";
import { isObject } from "../core/json.ts";
import type { PageHandler } from "../core/page-pack.ts";
import type { RecorderTask } from "../core/recording.ts";
import { whileAnswering } from "../dom/answering.ts";
import { whenDrawn } from "../dom/drawn.ts";
import { noteArrival } from "../dom/steps/arrival.ts";
import { callSteps } from "../dom/steps/declared-call.ts";
import type { Context } from "../dom/steps/step.ts";
import { takeOutcome } from "../dom/steps/stored.ts";
import { storedIn } from "../dom/storage.ts";
import { until } from "../dom/until.ts";
import { watchVisitor } from "../dom/visit.ts";
import { handOver } from "./bar.ts";

const LOAD_MS = 5000;
const POLL_MS = 500;
const LOST = { status: "stopped", reason: "The tab was led elsewhere before the steps had ended." };
const started = storedIn<string>("sessionStorage", "toolfront-trial");

export async function tryTool(task: RecorderTask, { manifest, tool, input }: NonNullable<RecorderTask["trial"]>) {
  const offered = { ...tool, run: callSteps as PageHandler };
  const session: Session = { manifest, tag: {}, offered: [offered], refresh() {} };
  watchVisitor();
  watchPage(
    () => {},
    (move) => (session.lastMove = move),
  );
  async function start(): Promise<unknown> {
    started.set(task.ticket);
    await until(() => document.readyState === "complete", LOAD_MS);
    await whenDrawn(undefined);
    return whileAnswering(callTool(session, offered, input, new AbortController().signal));
  }
  noteArrival(async (id) => contextOf(session, id) as Context | undefined);
  let result = await (started.get() === task.ticket ? takeOutcome() : start());
  while (isObject(result) && result.status === "loading") {
    await until(() => false, POLL_MS);
    result = await takeOutcome();
  }
  const hasWorked = isObject(result) && result.status === "done";
  await handOver(task, { result: result ?? LOST }, hasWorked ? "The tool worked." : "The tool did not finish.");
}
