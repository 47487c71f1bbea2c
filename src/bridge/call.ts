import { failure, isFailure } from "../core/errors.ts";
import { invoke } from "../core/invoke.ts";
import { isObject, type JsonObject } from "../core/json.ts";
import { TOOL_DATA_FILE } from "../core/manifest.ts";
import type { PageModule, Question } from "../core/page-pack.ts";
import { questionFor } from "../core/write-question.ts";
import { whileAnswering } from "../dom/answering.ts";
import { takeNews } from "../dom/meanwhile.ts";
import { markPageStale } from "../dom/stale.ts";
import { ask, callKey, joinOrStart, type Progress, type Start, takeKept } from "./calls.ts";
import { contextFor, load } from "./context.ts";
import { ownUrl } from "./own-url.ts";
import type { OfferedTool, Session } from "./session.ts";
import { retryOnNewSnapshot } from "./snapshot.ts";

export { contextOf } from "./context.ts";

/** Loaded apart, since a search needs none of it. */
export const loadLeave = () => import("../dom/look/leave.ts");

let leave: Awaited<ReturnType<typeof loadLeave>> | undefined;

const GONE = failure("unavailable", "This tool does not apply to the page as it is now. List the tools again.");
const LEAVE_ENDED = failure("denied", "The visitor's leave to look ended during this call, so its result is withheld.");

export async function answerCall(session: Session, name: string, input: unknown, signal: AbortSignal) {
  const tool = session.offered.find((offered) => offered.name === name);
  if (tool?.run || session.manifest.packs[tool?.pack ?? ""]?.page) leave ??= await loadLeave();
  leave?.watchLeave(session.refresh);
  // What a read saw is no answer on another page.
  const key = callKey(tool?.effect === "read" ? `${name} ${performance.timeOrigin} ${location.href}` : name, input);
  // Some hosts cannot unregister, so a tool may outlive its page.
  const start: Start = async (cancel, progress) => (tool ? callTool(session, tool, input, cancel, progress) : GONE);
  const outcome = takeKept(key) ?? (await whileAnswering(joinOrStart(key, signal, start)));
  const { underLeave, result } =
    isObject(outcome) && "underLeave" in outcome ? outcome : { result: outcome, underLeave: undefined };
  const told = underLeave && underLeave !== leave?.leaveInForce() ? LEAVE_ENDED : result;
  const meanwhile = isObject(told) && !signal.aborted && takeNews();
  return meanwhile ? { ...told, meanwhile } : told;
}

export async function callTool(
  session: Session,
  tool: OfferedTool,
  input: unknown,
  signal: AbortSignal,
  progress: Progress = { asking: 0, isAllowed: false },
): Promise<unknown> {
  const { manifest, offered } = session;
  const pack = manifest.packs[tool.pack] ?? {};
  const handlerName = tool.handler ?? tool.id;
  const context = contextFor(session, tool, signal, confirm);

  // The path is read first, because the tool may navigate.
  const call = { tool, input, path: location.pathname, startedAt: performance.now() };
  const { usage } = manifest;
  const reporter =
    usage &&
    import("./report.ts").then(
      ({ followCall }) => followCall(call, ownUrl("events"), usage.misses),
      () => undefined,
    );

  let isFromPage = false;
  const leaveSince = leave?.followLeave();

  async function confirm(question: Question): Promise<void> {
    try {
      await ask(question, signal, tool.name, progress);
    } finally {
      // The time that a visitor takes to decide is not the tool's.
      call.startedAt = performance.now();
    }
  }

  async function run(args: JsonObject): Promise<unknown> {
    if (tool.effect === "write" && !tool.asksItself) {
      await confirm(questionFor(tool, args));
      markPageStale();
    }
    const handler = tool.run ?? (await load<PageModule>(pack.page))?.handlers?.[handlerName];
    isFromPage = !!handler;
    if (tool.data && !tool.run && (handler || !manifest.server)) {
      context.data = (await load<{ default: JsonObject }>(TOOL_DATA_FILE))?.default[tool.id];
    }
    const attempt = async () => {
      signal.throwIfAborted();
      return handler ? handler(args, context) : context.callAnywhere(args);
    };
    const start = tool.runs === "page" ? () => apartFromCall(attempt) : attempt;
    return tool.effect === "read" ? retryOnNewSnapshot(start) : start();
  }

  const result = await invoke({ tool, offered, input, signal, maxChars: context.maxChars, run });
  const hasFailed =
    isFailure(result) ||
    (isObject(result) && (result.isError || result.status === "failed" || result.status === "stopped"));
  if (progress.isAllowed && hasFailed && !signal.aborted) (await import("./confirm.ts")).tell("failed");
  const endedAt = performance.now();
  reporter?.then((report) => report?.(result, endedAt));
  // An Allow covers reading what its steps bring up. All else that came from the page may rest on the leave.
  const underLeave = !progress.isAllowed && !isFailure(result) && isFromPage && leaveSince?.();
  return underLeave ? { underLeave, result } : result;
}

/**
 * Chromium follows a call through promises, timers and messages. If any frame loads in its wake, even a captcha's,
 * it takes that for the call's navigation and answers the agent with `[]`. It does not follow a signal's time-out.
 * Seen in Chromium 156 through the DevTools protocol, with a tool that appends an iframe before it answers.
 */
function apartFromCall<T>(work: () => Promise<T>): Promise<T> {
  return new Promise((resolve) => AbortSignal.timeout(0).addEventListener("abort", () => resolve(work())));
}
