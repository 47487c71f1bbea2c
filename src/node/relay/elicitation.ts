// Puts a page's prompt to the person at an MCP client. The call waits in the tab meanwhile, over several requests.
import { randomUUID } from "node:crypto";
import {
  type CallToolResult,
  type InputRequiredResult,
  inputRequired,
  inputResponse,
} from "@modelcontextprotocol/server";
import { failure } from "../../core/errors.ts";
import { toCallToolResult } from "../../edge/mcp/results.ts";
import type { CallExtras } from "../../edge/mcp/server.ts";
import type { Ask } from "../browser/call-tool.ts";

type Result = CallToolResult | InputRequiredResult | undefined;

const KEY = "allow";
const TOO_LATE = failure("stale", "This question is no longer open. Nothing was sent. Call the tool again.");

interface OpenCall {
  /** Its tool and input, which an answer must repeat. */
  subject: string;
  done: Promise<CallToolResult | undefined>;
  cancel: AbortController;
  onQuestion?(question: string): void;
  answer?(isAllowed: boolean): void;
}

export class Elicitations {
  /** By a random name that is used once, so a client can answer only what it was asked. */
  readonly #waiting = new Map<string, OpenCall>();

  call(
    subject: string,
    { signal, state, responses }: CallExtras,
    start: (ask: Ask, signal: AbortSignal) => OpenCall["done"],
  ): Promise<Result> {
    if (state !== undefined) return this.#resume(subject, { signal, state, responses });
    const cancel = new AbortController();
    const ask: Ask = (question) =>
      new Promise((resolve) => {
        open.answer = resolve;
        open.onQuestion?.(question);
      });
    const open: OpenCall = { subject, cancel, done: start(ask, cancel.signal) };
    return this.#nextStep(open, signal);
  }

  withdrawUnanswered(): void {
    for (const { cancel } of this.#waiting.values()) cancel.abort();
    this.#waiting.clear();
  }

  async #resume(subject: string, { signal, state = "", responses }: Omit<CallExtras, "canAsk">): Promise<Result> {
    const open = this.#waiting.get(state);
    if (open?.subject !== subject) return toCallToolResult(TOO_LATE);
    this.#waiting.delete(state);
    const response = inputResponse(responses, KEY);
    const next = this.#nextStep(open, signal);
    open.answer?.(response.kind === "elicit" && response.action === "accept");
    return next;
  }

  #nextStep(open: OpenCall, signal: AbortSignal): Promise<Result> {
    const cancel = () => open.cancel.abort();
    signal.addEventListener("abort", cancel);
    const asked = new Promise<Result>((resolve) => {
      open.onQuestion = (message) => {
        const requestState = randomUUID();
        this.#waiting.set(requestState, open);
        const request = inputRequired.elicit({ message, requestedSchema: { type: "object", properties: {} } });
        resolve(inputRequired({ requestState, inputRequests: { [KEY]: request } }));
      };
    });
    return Promise.race([open.done, asked]).finally(() => signal.removeEventListener("abort", cancel));
  }
}
