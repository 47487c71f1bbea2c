// Agents give up on a call after 30 seconds, and then repeat it. So a call answers sooner, and a repeat joins it.

import { failure } from "../core/errors.ts";
import { hash32 } from "../core/hash.ts";
import { isObject } from "../core/json.ts";
import type { Question } from "../core/page-pack.ts";
import { storedIn } from "../dom/storage.ts";

const ANSWER_MS = 25_000;
const KEEP_MS = 120_000;

const WAITING = failure(
  "waiting",
  "The visitor is deciding. Call this tool again with the same input to get the outcome. That does not ask or act twice.",
);
const PENDING = {
  status: "pending",
  callAgain: true,
  note: "It is still under way. Call this tool again with the same input to get the outcome. That does not act twice.",
};
const LEFT_UNANSWERED = failure("cancelled", "The page changed before the visitor answered. Nothing was sent.");
const LEFT_UNFINISHED = {
  status: "loading",
  note: "The visitor allowed it, and the page changed before the outcome was known. Do not repeat it: read the page.",
};

export interface Progress {
  /** How many of its questions wait for the visitor. */
  asking: number;
  isAllowed: boolean;
}

interface Running extends Progress {
  outcome: Promise<unknown>;
  cancel: AbortController;
  /** The callers that wait for it now. */
  callers: number;
}

const running = new Map<string, Running>();
/** Outcomes that no caller has had yet. They outlast the page. */
const kept = storedIn<Record<string, { at: number; outcome: unknown }>>("sessionStorage", "toolfront-outcomes-v1");

/** All that are open. A call may wait behind another's. */
let questions = 0;

export async function ask(
  question: Question,
  signal: AbortSignal,
  asker: string,
  progress: Progress = { asking: 0, isAllowed: false },
) {
  questions++;
  progress.asking++;
  try {
    await (await import("./confirm.ts")).confirm(question, signal, asker);
    progress.isAllowed ||= question.kind !== "read";
  } finally {
    questions--;
    progress.asking--;
  }
}

function changeKept(key: string, outcome?: unknown): unknown {
  const fresh = new Map(Object.entries(kept.get() ?? {}).filter(([, { at }]) => Date.now() - at < KEEP_MS));
  const before = fresh.get(key)?.outcome;
  if (outcome === undefined) fresh.delete(key);
  else fresh.set(key, { at: Date.now(), outcome });
  kept.set(fresh.size > 0 ? Object.fromEntries(fresh) : undefined);
  return before;
}

function keepUnfinished(): void {
  for (const [key, { asking, isAllowed }] of running) {
    if (asking > 0 || isAllowed) changeKept(key, asking > 0 ? LEFT_UNANSWERED : LEFT_UNFINISHED);
  }
  running.clear();
}

/** Equal for the same tool and input, in whatever order the arguments come. */
export function callKey(name: string, input: unknown): string {
  const sorted = (_: string, value: unknown) =>
    isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  const json = JSON.stringify(input ?? {}, sorted);
  return `${name} ${json.length} ${hash32(json)} ${hash32([...json].reverse().join(""))}`;
}

export const takeKept = (key: string): unknown => changeKept(key);

export type Start = (signal: AbortSignal, progress: Progress) => Promise<unknown>;

function begin(key: string, start: Start): Running {
  const call = { asking: 0, isAllowed: false, callers: 0, cancel: new AbortController() };
  const outcome = start(call.cancel.signal, call).then((value) => {
    if (running.get(key)?.cancel !== call.cancel) return value;
    running.delete(key);
    if (call.callers === 0) changeKept(key, value);
    return value;
  });
  const begun = Object.assign(call, { outcome });
  running.set(key, begun);
  addEventListener("pagehide", keepUnfinished, true);
  return begun;
}

/** Starts the call, or joins the equal one that is under way. */
export async function joinOrStart(key: string, signal: AbortSignal, start: Start): Promise<unknown> {
  const call = running.get(key) ?? begin(key, start);
  const answered = new AbortController();
  function onCancel(): void {
    // What the visitor has allowed goes on, and a repeat gets its outcome.
    if (call.callers > 1 || call.isAllowed) return;
    running.delete(key);
    call.cancel.abort();
  }
  call.callers++;
  const early = new Promise((resolve) => {
    const timer = setTimeout(() => resolve(questions > 0 ? WAITING : PENDING), ANSWER_MS);
    answered.signal.addEventListener("abort", () => clearTimeout(timer));
    const cancel = () => {
      onCancel();
      resolve(failure("cancelled", "The call was cancelled."));
    };
    if (signal.aborted) cancel();
    signal.addEventListener("abort", cancel, { signal: answered.signal });
  });
  try {
    return await Promise.race([call.outcome, early]);
  } finally {
    call.callers--;
    answered.abort();
  }
}
