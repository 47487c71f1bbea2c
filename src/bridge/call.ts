// Loaded at the first call: runs a tool in the page, on the server, or from the snapshot's files.

import { createAccess } from "../core/access.ts";
import { failure, isFailure, ToolError } from "../core/errors.ts";
import { invoke } from "../core/invoke.ts";
import { isObject, type JsonObject } from "../core/json.ts";
import { TOOL_DATA_FILE } from "../core/manifest.ts";
import type { PageContext, PageModule, Question } from "../core/page-pack.ts";
import type { Handlers } from "../core/tool.ts";
import { reportCall } from "../core/usage.ts";
import { asOwn } from "../dom/gate/cause.ts";
import { followLeave, leaveInForce, watchLeave } from "../dom/look/leave.ts";
import { takeNews } from "../dom/meanwhile.ts";
import { markPageStale } from "../dom/stale.ts";
import { callKey, joinOrStart, type Progress, type Start, takeKept } from "./calls.ts";
import { fetchOwn } from "./fetch-own.ts";
import { ownUrl } from "./own-url.ts";
import type { OfferedTool, Session } from "./session.ts";
import { currentSnapshot, retryOnNewSnapshot } from "./snapshot.ts";
import { questionFor } from "./write-question.ts";

/** URI Too Long, and Request Header Fields Too Large. */
const TOO_LONG_STATUSES = [414, 431];

export { watchLeave };

const GONE = failure("unavailable", "This tool does not apply to the page as it is now. List the tools again.");
const LEAVE_ENDED = failure("denied", "The visitor's leave to look ended during this call, so its result is withheld.");

export async function answerCall(session: Session, name: string, input: unknown, signal: AbortSignal) {
  watchLeave(session.refresh);
  const key = callKey(name, input);
  const tool = session.offered.find((offered) => offered.name === name);
  // Some hosts cannot unregister, so a tool may outlive its page.
  const start: Start = async (cancel, progress) => (tool ? callTool(session, tool, input, cancel, progress) : GONE);
  const outcome = takeKept(key) ?? (await joinOrStart(key, signal, start));
  const { underLeave, result } =
    isObject(outcome) && "underLeave" in outcome ? outcome : { result: outcome, underLeave: undefined };
  const told = underLeave && underLeave !== leaveInForce() ? LEAVE_ENDED : result;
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
  const { manifest, tag, offered } = session;
  const pack = manifest.packs[tool.pack] ?? {};
  const handlerName = tool.handler ?? tool.id;
  const maxChars = tool.maxChars ?? manifest.maxChars;
  const context: PageContext = {
    origin: location.origin,
    base: manifest.base,
    access: createAccess(manifest.access),
    settings: pack.settings,
    data: tool.data,
    tag,
    maxChars,
    signal,
    snapshot: currentSnapshot,
    confirm,
    hasEdge: !!manifest.server,
    ownersList: session.ownersList,
    offered(id) {
      const other = session.offered.find((candidate) => candidate.id === id && !candidate.run);
      return other && { name: other.name, settings: manifest.packs[other.pack]?.settings };
    },
    lastMove: () => session.lastMove,
    callAnywhere(args, id) {
      const called = (id && manifest.tools.find((other) => other.id === id && other.pack === tool.pack)) || tool;
      if (id && called.id !== id) throw new ToolError("unavailable", `The site does not offer ${id}.`);
      return manifest.server ? callServer(called.name, args, signal) : callFromFiles(called.handler ?? called.id, args);
    },
  };

  async function callFromFiles(name: string, args: JsonObject): Promise<unknown> {
    const handler = (await load<{ handlers: Handlers }>(pack.handlers))?.handlers[name];
    if (!handler) throw new ToolError("unavailable", "This tool has no handler here. Reload the page.");
    return handler(args, context);
  }

  // Read first, because the tool may navigate.
  const path = location.pathname;
  let startedAt = performance.now();

  let isFromPage = false;
  const leaveSince = followLeave();

  async function confirm(question: Question): Promise<void> {
    progress.asking++;
    try {
      await (await import("./confirm.ts")).confirm(question, signal, tool.name);
      progress.isAllowed ||= question.kind !== "read";
    } finally {
      progress.asking--;
      // The time that a visitor takes to decide is not the tool's.
      startedAt = performance.now();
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

  const result = await invoke({ tool, offered, input, signal, maxChars, run });
  const hasFailed = isFailure(result) || (isObject(result) && (result.isError || result.status === "failed"));
  if (progress.isAllowed && hasFailed && !signal.aborted) (await import("./confirm.ts")).tell("failed");
  if (manifest.usage) sendBeacon({ ...reportCall({ tool, input, result, startedAt }, manifest.usage.misses), path });
  // An Allow covers reading what its steps bring up. All else that came from the page may rest on the leave.
  const underLeave = !progress.isAllowed && !isFailure(result) && isFromPage && leaveSince();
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

function sendBeacon(report: object): void {
  try {
    asOwn(() => navigator.sendBeacon(ownUrl("events"), JSON.stringify(report)));
  } catch {
    // Privacy settings and extensions take sendBeacon away. The agent still gets its result.
  }
}

async function load<Module>(file: string | undefined): Promise<Module | undefined> {
  return file ? import(ownUrl(file)) : undefined;
}

async function callServer(name: string, input: JsonObject, signal: AbortSignal): Promise<unknown> {
  const query = new URLSearchParams({ input: JSON.stringify(input), origin: location.origin });
  const response = await fetchOwn(`call/${name}?${query}`, { signal });
  const result: unknown = await response.json().catch(() => undefined);
  if (isFailure(result)) throw new ToolError(result.error.code, result.error.message);
  if (response.ok && result !== undefined) return result;
  if (TOO_LONG_STATUSES.includes(response.status))
    throw new ToolError("invalid_input", "The input is too long. Shorten it.");
  throw new ToolError("unavailable", `The site answered with status ${response.status}. Try again shortly.`);
}
