// Calls a page's tool, and deals with what the page asks of a person on the way.
import { setTimeout as sleep } from "node:timers/promises";
import type { Dialog, Page } from "playwright-core";
import type { ToolFailure } from "../../core/errors.ts";
import type { JsonObject } from "../../core/json.ts";
import type { PageTool, PageTools } from "./page-tools.ts";

const PROMPT = "[data-toolfront-confirm] dialog[open]";
const QUESTION = "#heading,section :is(h2,h3,p,dt,dd,code)";
const POLL_MS = 100;

/** Puts the text of a prompt to a person. True allows it. */
export type Ask = (question: string) => Promise<boolean>;

interface CallOptions {
  timeoutSeconds: number;
  /** Who answers a prompt: a person at the window, a click on Allow, someone elsewhere, or nobody, with advice for that case. */
  confirmer: "person" | "auto" | { ask: Ask } | { nobody: string };
  signal?: AbortSignal;
}

const failure = (code: string, message: string): ToolFailure => ({ error: { code, message } });

export const mayPrompt = (tool: PageTool, input: JsonObject): boolean =>
  !tool.annotations?.readOnly || !!input.asVisitor;

/** The tool's own result, or a failure as a value. Prompts are taken for this call's, so run one write at a time. */
export async function callTool(
  tools: PageTools,
  tool: PageTool,
  input: JsonObject,
  options: CallOptions,
): Promise<unknown> {
  const { confirmer, timeoutSeconds, signal } = options;
  const advice = typeof confirmer === "object" && "nobody" in confirmer ? confirmer.nobody : undefined;
  if (confirmer !== "person" && tool.backendNodeId && !tool.annotations?.autosubmit) {
    return failure(
      "needs_confirmation",
      "This form waits for a person to submit it, and the browser has no window. Use toolfront relay --headed.",
    );
  }

  const stop = new AbortController();
  const cancel = () => stop.abort();
  const deadline = setTimeout(cancel, timeoutSeconds * 1000);
  signal?.addEventListener("abort", cancel);
  if (signal?.aborted) cancel();
  let wentUnanswered = false;
  // A read asks only for leave to read as the visitor.
  if (confirmer !== "person" && mayPrompt(tool, input)) {
    answerPrompts(tools.page, stop.signal, async (question) => {
      if (confirmer === "auto") return true;
      if ("ask" in confirmer) return confirmer.ask(question);
      wentUnanswered = true;
      cancel();
      return false;
    });
  }
  const { status, output, errorText, exception } = await tools.call(tool, input, stop.signal);
  clearTimeout(deadline);
  signal?.removeEventListener("abort", cancel);
  cancel();

  if (wentUnanswered) {
    return failure(
      "needs_confirmation",
      `The page asks a person to confirm this call, and the browser has no window, so it was declined. ${advice}`,
    );
  }
  if (status === "Completed") return output ?? null;
  if (status === "Canceled") {
    const doubt = tool.annotations?.readOnly ? "" : " It may have been carried out.";
    return failure("timeout", `The tool did not answer within ${timeoutSeconds} seconds.${doubt} Raise --timeout.`);
  }
  return failure("failed", errorText || exception?.description?.split("\n")[0] || "The tool failed.");
}

/** Answers Toolfront's prompt and the browser's `confirm()` as `allows` says, until `signal` ends it. */
async function answerPrompts(page: Page, signal: AbortSignal, allows: Ask): Promise<void> {
  const onDialog = async (dialog: Dialog) => {
    const isQuestion = dialog.type() === "confirm" || dialog.type() === "prompt";
    (!isQuestion || (await allows(dialog.message())) ? dialog.accept() : dialog.dismiss()).catch(() => {});
  };
  if (signal.aborted) return;
  page.on("dialog", onDialog);
  signal.addEventListener("abort", () => page.off("dialog", onDialog));
  while (!signal.aborted) {
    await sleep(POLL_MS);
    for (const frame of page.frames()) {
      // A handle, so that an answer can only reach the prompt that it was given for.
      const prompt = await frame.$(PROMPT).catch(() => null);
      const question = await prompt
        ?.$$eval(QUESTION, (parts) => parts.map((part) => Reflect.get(part, "textContent") as string))
        .catch(() => {});
      if (!prompt || !question || signal.aborted) continue;
      const isAllowed = await allows(question.filter(Boolean).join("\n"));
      // By id, since the label is in the page's language. The frame may go meanwhile.
      const button = signal.aborted ? null : await prompt.$(isAllowed ? "#allow" : "#deny").catch(() => null);
      await button?.click({ timeout: 5000, noWaitAfter: true }).catch(() => {});
    }
  }
}
