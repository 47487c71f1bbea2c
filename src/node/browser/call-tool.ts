// Calls a page's tool, and deals with what the page asks of a person on the way.
import { setTimeout as sleep } from "node:timers/promises";
import type { Dialog, ElementHandle, Page } from "playwright-core";
import { failure, isFailure } from "../../core/errors.ts";
import { isObject, type JsonObject } from "../../core/json.ts";
import type { PageTool, PageTools } from "./page-tools.ts";

const QUESTION = "#heading,section :is(h2,h3,blockquote,p,dt,dd,code)";
const POLL_MS = 100;

/** Puts the text of a prompt to a person. True allows it. */
export type Ask = (question: string) => Promise<boolean>;

interface CallOptions {
  timeoutSeconds: number;
  /** Who answers a prompt: a person at the window, a click on Allow, someone elsewhere, or nobody, with advice for that case. */
  confirmer: "person" | "auto" | { ask: Ask } | { nobody: string };
  signal?: AbortSignal;
}

/** The page answers before agents give up, and the same call again joins the first. */
const goesOn = (output: unknown) =>
  isFailure(output) ? output.error.code === "waiting" : isObject(output) && output.callAgain === true;

/** A read takes only the prompts that it asked for. A write also takes those that an earlier write has left. */
const promptOf = ({ name, annotations }: PageTool) =>
  `[data-toolfront-confirm${annotations?.readOnly ? `=${JSON.stringify(name)}` : ""}] dialog[open]`;

/** The tool's own result, or a failure as a value. Run one write at a time. A person's time to answer is not counted. */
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
  const startClock = () => setTimeout(cancel, timeoutSeconds * 1000);
  let deadline = startClock();
  signal?.addEventListener("abort", cancel);
  if (signal?.aborted) cancel();
  let wentUnanswered = false;
  async function allows(question: string): Promise<boolean> {
    if (confirmer === "auto") return true;
    clearTimeout(deadline);
    if (typeof confirmer === "object" && "ask" in confirmer) {
      const isAllowed = await confirmer.ask(question);
      if (!stop.signal.aborted) deadline = startClock();
      return isAllowed;
    }
    wentUnanswered = true;
    cancel();
    return false;
  }
  if (confirmer !== "person") answerPrompts(tools.page, tool, stop.signal, allows);
  let response = await tools.call(tool, input, stop.signal);
  while (response.status === "Completed" && goesOn(response.output)) {
    // The page gives the person at its window a time of its own.
    if (confirmer === "person" && isFailure(response.output)) deadline.refresh();
    response = await tools.call(tool, input, stop.signal);
  }
  const { status, output, errorText, exception } = response;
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
async function answerPrompts(page: Page, tool: PageTool, signal: AbortSignal, allows: Ask): Promise<void> {
  const onDialog = async (dialog: Dialog) => {
    const isQuestion = dialog.type() === "confirm" || dialog.type() === "prompt";
    (!isQuestion || (await allows(dialog.message())) ? dialog.accept() : dialog.dismiss()).catch(() => {});
  };
  if (signal.aborted) return;
  if (!tool.annotations?.readOnly) page.on("dialog", onDialog);
  signal.addEventListener("abort", () => page.off("dialog", onDialog));
  while (!signal.aborted) {
    await sleep(POLL_MS);
    for (const frame of page.frames()) {
      // A handle, so that an answer can only reach the prompt that it was given for.
      const prompt = await frame.$(promptOf(tool)).catch(() => null);
      const question = await prompt
        ?.$$eval(QUESTION, (parts) => parts.map((part) => Reflect.get(part, "textContent") as string))
        .catch(() => {});
      if (!prompt || !question || signal.aborted || !(await claims(prompt))) continue;
      const isAllowed = await allows(question.filter(Boolean).join("\n"));
      // By id, since the label is in the page's language. The frame may go meanwhile.
      const button = signal.aborted ? null : await prompt.$(isAllowed ? "#allow" : "#deny").catch(() => null);
      await button?.click({ timeout: 5000, noWaitAfter: true }).catch(() => {});
    }
  }
}

/** True for the first of several calls to see a prompt. */
const claims = (prompt: ElementHandle) =>
  prompt
    .evaluate((dialog) => !Reflect.get(dialog, "isClaimed") && Reflect.set(dialog, "isClaimed", true))
    .catch(() => false);

const isLoading = (result: unknown): result is JsonObject => isObject(result) && result.status === "loading";

/** Asks each next page how a call's steps went, as an agent would. `view` is what the last one showed besides. */
export async function outcomeAfterLoads(
  tools: PageTools,
  call: { tool: PageTool; input: JsonObject; result: unknown; viewName?: string },
  options: CallOptions,
): Promise<{ outcome?: unknown; view?: JsonObject }> {
  const named = (name: string) => tools.list().find((tool) => tool.name === name);
  const deadline = performance.now() + options.timeoutSeconds * 1000;
  let last: { outcome?: unknown; view?: JsonObject } = {};
  for (let result = call.result; isLoading(result) && performance.now() < deadline; result = last.outcome) {
    await tools.catchUp();
    await tools.settle();
    const viewing = named(call.viewName ?? "view_page");
    const next = viewing ?? (`${result.note}`.includes("same input") && named(call.tool.name));
    if (!next) break;
    const seen = await callTool(tools, next, viewing ? {} : call.input, options);
    const { outcome, ...view } = isObject(seen) ? seen : { outcome: undefined };
    last = viewing && !isLoading(seen) && !isFailure(seen) ? { outcome, view } : { outcome: seen };
  }
  return last;
}

/** For a caller that closes the page afterwards: it waits for the steps that go on across page loads. */
export async function callToEnd(
  tools: PageTools,
  tool: PageTool,
  input: JsonObject,
  options: CallOptions,
): Promise<unknown> {
  const result = await callTool(tools, tool, input, options);
  if (!isLoading(result) || !("stepsDone" in result)) return result;
  const { outcome, view } = await outcomeAfterLoads(tools, { tool, input, result }, options);
  return isObject(outcome) ? { ...outcome, ...view } : (view ?? result);
}
