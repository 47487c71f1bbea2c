// Agents prepare, people commit: every `write` tool waits here for the visitor.
import { ToolError } from "../core/errors.ts";
import type { JsonObject } from "../core/json.ts";
import type { PlannedTool } from "../core/tool.ts";
import { createPrompt } from "./confirm-prompt.ts";

const ANSWER_SECONDS = 120;
const MAX_PENDING_PROMPTS = 10;
const MAX_REVIEW_CHARS = 200_000;
/** A click this soon was meant for whatever stood there before, or is the second of a double click. */
const STRAY_CLICK_MS = 400;
const PAGE_CHECK_MS = 250;

const refusal = (code: string, message: string) => new ToolError(code, `${message} Nothing was sent.`);
const denied = () => refusal("denied", "The visitor did not allow this. Do not try again unless they ask.");
const pageChanged = () => refusal("cancelled", "The page changed before the visitor answered.");

let lastPrompt: Promise<unknown> = Promise.resolve();
let pending = 0;

/** Resolves once the visitor has allowed the call; throws a ToolError otherwise. Prompts take turns. */
export async function confirmWrite(tool: PlannedTool, input: JsonObject, signal: AbortSignal): Promise<void> {
  if (JSON.stringify(input).length > MAX_REVIEW_CHARS) {
    throw refusal("too_large", `The visitor cannot review more than ${MAX_REVIEW_CHARS} characters. Send less.`);
  }
  if (pending >= MAX_PENDING_PROMPTS) {
    throw refusal("rate_limited", `${pending} calls already wait for the visitor. Wait for their answers.`);
  }
  const { pathname } = location;
  const answer = lastPrompt.then(() => ask(tool, input, signal, () => location.pathname === pathname));
  pending++;
  lastPrompt = answer.catch(() => {}).then(() => pending--);
  return answer;
}

async function ask(tool: PlannedTool, input: JsonObject, signal: AbortSignal, isSamePage: () => boolean) {
  signal.throwIfAborted();
  if (!isSamePage()) throw pageChanged();
  const { host, dialog, allow, deny, show } = createPrompt(tool, input);
  const answered = new AbortController();
  const untilAnswered = { signal: answered.signal };
  const timers: ReturnType<typeof setTimeout>[] = [];
  try {
    await new Promise<void>((resolve, reject) => {
      allow.ariaDisabled = "true";
      allow.addEventListener("click", (event) => {
        // A key press has no `detail`, and reaches this button only on purpose.
        if (!event.isTrusted || (allow.ariaDisabled && event.detail > 0)) return;
        if (isSamePage()) resolve();
        else reject(pageChanged());
      });
      deny.addEventListener("click", () => reject(denied()));
      dialog.addEventListener("close", () => reject(denied()));
      signal.addEventListener("abort", () => reject(refusal("cancelled", "The call was cancelled.")), untilAnswered);
      addEventListener("pagehide", () => reject(pageChanged()), untilAnswered);
      const timedOut = refusal("timeout", `The visitor did not answer within ${ANSWER_SECONDS} seconds.`);
      timers.push(
        setTimeout(() => allow.removeAttribute("aria-disabled"), STRAY_CLICK_MS),
        setTimeout(() => reject(timedOut), ANSWER_SECONDS * 1000),
        setInterval(() => (host.isConnected && isSamePage()) || reject(pageChanged()), PAGE_CHECK_MS),
      );
      show();
    });
  } finally {
    answered.abort();
    for (const timer of timers) clearTimeout(timer);
    // Closing gives the focus back to where it was.
    dialog.close();
    host.remove();
  }
}
