// Agents prepare, people commit: every `write` tool waits here for the visitor.

import { isToolError, ToolError } from "../core/errors.ts";
import type { Question } from "../core/page-pack.ts";
import { within } from "../dom/gate/cause.ts";
import { hideNotices } from "../dom/keep-clear.ts";
import { currentAccount, watchedAccount } from "../dom/look/account.ts";
import { showNotice } from "../dom/notice.ts";
import { sessionCookies } from "../dom/other-tabs.ts";
import { absorbSecondKey, absorbSecondTap, inPageLanguage, POINTER_EVENTS } from "../dom/ui.ts";
import { answers } from "./answers.ts";
import { createPrompt } from "./confirm-prompt.ts";
import { WORDING } from "./confirm-wording.ts";

const ANSWER_SECONDS = 120;
const MAX_PENDING_PROMPTS = 10;
const MAX_REVIEW_CHARS = 200_000;
/** A click this soon was meant for whatever stood there before, or is the second of a double click. */
const STRAY_CLICK_MS = 400;
const PAGE_CHECK_MS = 250;
const NOTICE_MS = 12_000;
/** The page's shortcuts, focus traps and click-outside handlers have no business with the prompt. */
const SHIELDED_EVENTS = [...POINTER_EVENTS, "keydown", "keyup", "focus", "focusin", "blur", "focusout"];

const refusal = (code: string, message: string) => new ToolError(code, `${message} Nothing was sent.`);
const denied = () => refusal("denied", "The visitor did not allow this. Do not try again unless they ask.");
const pageChanged = () => refusal("cancelled", "The page changed before the visitor answered.");
const stale = () => refusal("stale", "What the visitor was asked about has changed. Look at the page again.");
const otherAccount = () =>
  refusal("stale", "The visitor may have signed in or out meanwhile. List the tools, and ask again.");

let answeredAt = -Infinity;
let lastPrompt: Promise<unknown> = Promise.resolve();
let pending = 0;

/** Resolves once the visitor has allowed the call; throws a ToolError otherwise. Prompts take turns. */
export async function confirm(question: Question, signal: AbortSignal, asker: string): Promise<void> {
  if (`${question.values}`.length > MAX_REVIEW_CHARS) {
    throw refusal("too_large", `The visitor cannot review more than ${MAX_REVIEW_CHARS} characters. Send less.`);
  }
  if (pending >= MAX_PENDING_PROMPTS) {
    throw refusal("rate_limited", `${pending} calls already wait for the visitor. Wait for their answers.`);
  }
  const [{ pathname }, cookies, { mark }] = [location, sessionCookies(), watchedAccount()];
  function obstacle(): ToolError | undefined {
    if (location.pathname !== pathname) return pageChanged();
    if (currentAccount()?.mark !== mark || sessionCookies() !== cookies) return otherAccount();
    return question.isCurrent?.() === false ? stale() : undefined;
  }
  const until = AbortSignal.any([signal, question.until ?? signal]);
  const answer = lastPrompt.then(() => ask(question, until, obstacle, asker));
  pending++;
  answers.set(asker, "unanswered");
  const noteRefusal = (error: unknown) => {
    const code = isToolError(error) ? error.code : "cancelled";
    if (code !== "timeout" && code !== "cancelled") answers.set(asker, code === "denied" ? code : undefined);
  };
  lastPrompt = answer.then(() => answers.set(asker, "allowed"), noteRefusal).then(() => pending--);
  return answer;
}

async function ask(question: Question, signal: AbortSignal, obstacle: () => ToolError | undefined, asker: string) {
  signal.throwIfAborted();
  const early = obstacle();
  if (early) throw early;
  const { host, dialog, allow, deny, show, point } = createPrompt(question, asker);
  const answered = new AbortController();
  const untilAnswered = { capture: true, signal: answered.signal };
  const timers: ReturnType<typeof setTimeout>[] = [];
  try {
    await new Promise<void>((resolve, reject) => {
      const waking = performance.now() - answeredAt < STRAY_CLICK_MS ? [allow, deny] : [allow];
      function onEvent(event: Event): void {
        const path = event.composedPath();
        if (!path.includes(host) && !(event.target !== window && /focus|blur/.test(event.type))) return;
        event.stopImmediatePropagation();
        const button = event.type === "click" && [allow, deny].find((candidate) => path.includes(candidate));
        // A key press has no `detail`, and reaches a button only on purpose.
        if (
          !button ||
          (button.ariaDisabled && (event as MouseEvent).detail > 0) ||
          (button === allow && !event.isTrusted)
        )
          return;
        absorbSecondTap(event as MouseEvent);
        if ((event as MouseEvent).detail === 0) absorbSecondKey();
        const problem = button === deny ? denied() : obstacle();
        if (problem) reject(problem);
        else resolve();
      }
      for (const type of SHIELDED_EVENTS) addEventListener(type, onEvent, untilAnswered);
      dialog.addEventListener("close", () => reject(denied()));
      signal.addEventListener("abort", () => reject(refusal("cancelled", "The call was cancelled.")), untilAnswered);
      addEventListener("pagehide", () => reject(pageChanged()), untilAnswered);
      for (const type of ["scroll", "resize"]) addEventListener(type, point, untilAnswered);
      const timedOut = refusal("timeout", `The visitor did not answer within ${ANSWER_SECONDS} seconds.`);
      for (const button of waking) {
        button.ariaDisabled = "true";
        timers.push(setTimeout(() => button.removeAttribute("aria-disabled"), STRAY_CLICK_MS));
      }
      function check(): void {
        const problem = host.isConnected ? obstacle() : pageChanged();
        if (problem) reject(problem);
        else point();
      }
      timers.push(
        setTimeout(() => reject(timedOut), ANSWER_SECONDS * 1000),
        setInterval(check, PAGE_CHECK_MS),
      );
      // Opening it takes the focus from a field, and what the page then does is no agent's doing.
      within(undefined, show);
      hideNotices(true);
    });
  } catch (error) {
    if (isToolError(error) && error.code === "stale") tell("withdrawn");
    throw error;
  } finally {
    for (const timer of timers) clearTimeout(timer);
    // Closing gives the focus back to where it was.
    dialog.close();
    host.remove();
    hideNotices(false);
    answered.abort();
    answeredAt = performance.now();
  }
}

/** The prompt closes alike whatever follows, so the visitor has to be told when nothing came of it. */
export function tell(news: "failed" | "withdrawn"): void {
  const words = inPageLanguage(WORDING);
  const advice = news === "failed" ? words.checkPage : "";
  showNotice(
    { headline: words[news], advice, closeLabel: words.close, lang: words.lang },
    AbortSignal.timeout(NOTICE_MS),
  );
}
