// Presses a control, and waits until the page has answered.

import type { CallContext } from "../../core/tool.ts";
import { rootsUnder } from "../forms/roots.ts";
import { sleep } from "../forms/timing.ts";
import type { Deed } from "../gate/deed.ts";
import { asAllowed, watchDialogs } from "../gate/gate.ts";
import { interceptLeaving } from "../gate/leaving.ts";
import { type PageRequest, watchRequests } from "../gate/requests.ts";
import { mayWrite } from "../gate/writes.ts";
import { loadSoon } from "../load.ts";
import { press } from "../press.ts";
import { viewsUnder } from "../views.ts";
import { leadToNextPage } from "../visit.ts";
import { shownMessages } from "./messages.ts";

const POLL_MS = 50;
/**
 * The page has answered when nothing has stirred for this long. A save may go through a worker or a database in the
 * browser, where no request shows that it is under way.
 */
const QUIET_MS = { typing: 150, press: 350, saving: 900 };
export type Pace = keyof typeof QUIET_MS;
/** A page may wait a moment before it does anything. */
const FIRST_STIR_MS = 800;
/** How long to wait for a page that never rests, for its reads, and for its writes. */
const PATIENCE_MS = { restless: 1500, reading: 4000, writing: 15_000 };

export interface Reaction {
  /** Where the tab is going, if it is leaving this document. The caller has to answer at once. */
  leavesFor?: string;
  /** Those that came up, even if they have gone again. */
  messages: string[];
  hasWritten: boolean;
  /** The status of a write that failed, or 0 if it got no answer. */
  failure?: number;
  isStillWriting: boolean;
  /** The page's own question, if the visitor said no to it. */
  question?: string;
}

export const NO_REACTION: Reaction = { messages: [], hasWritten: false, isStillWriting: false };

type Context = Pick<CallContext, "access" | "signal">;
/** A deed that nobody was asked about, or steps that the visitor has allowed. */
type Consent = Deed | { showedEntries: boolean };

export const pressAndWait = (control: Element, context: Context, consent?: Consent) =>
  reactionTo(() => press(control), control, context, consent);

/** `act` does something to the control. If a deed's write is denied, that is thrown. */
export function reactionTo(
  act: () => unknown,
  control: Element,
  context: Context,
  consent?: Consent,
  pace: Pace = "press",
): Promise<Reaction> {
  return consent && "run" in consent
    ? consent.run(() => watch(act, control, context, pace, consent))
    : asAllowed(context.access, () => watch(act, control, context, pace), consent);
}

async function watch(
  act: () => unknown,
  control: Element,
  { access, signal }: Context,
  pace: Pace,
  deed?: Deed,
): Promise<Reaction> {
  const quietMs = QUIET_MS[pace];
  const watching = new AbortController();
  const known = shownMessages();
  const messages = new Set<string>();
  const writes = new Set<PageRequest>();
  const reaction: Reaction = { ...NO_REACTION };
  let reads = 0;
  let pressedAt = performance.now();
  let [stirredAt, workedAt] = [pace === "press" ? pressedAt + FIRST_STIR_MS - quietMs : pressedAt, pressedAt];

  const observer = new MutationObserver(() => (stirredAt = performance.now()));
  for (const root of rootsUnder(document))
    observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  watchRequests((request) => {
    if (mayWrite(request, access)) writes.add(request);
    else reads++;
    return (status) => {
      if (!writes.delete(request)) return void reads--;
      const isOwn = request.url.origin === location.origin;
      reaction.hasWritten ||= isOwn;
      // Counters of other hosts are often blocked, and that is no failure of the press.
      if (status >= 400 || (status === 0 && isOwn)) reaction.failure = status;
    };
  }, watching.signal);
  watchDialogs(
    (text, isDeclined) => (isDeclined ? Object.assign(reaction, { question: text }) : messages.add(text)),
    watching.signal,
  );
  for (const frame of viewsUnder().slice(1)) {
    function onLoading({ destination, formData }: NavigateEvent): void {
      if (destination.sameDocument) return;
      reads++;
      reaction.hasWritten ||= !!formData;
      frame.frameElement?.addEventListener("load", () => reads--, { once: true });
    }
    frame.navigation?.addEventListener("navigate", onLoading, { signal: watching.signal });
  }
  const leaving = new Promise<void>((resolve) => {
    function leave(url?: URL, isPush = false): boolean {
      reaction.leavesFor ??= url?.href ?? location.href;
      resolve();
      if (deed && !deed.isAllowed) leadToNextPage();
      // A page that comes at once would cut off the answer, so it is put off until that has left.
      if (url && isPush) loadSoon(url, { isAllowed: deed?.isAllowed ?? true });
      return !!url && isPush;
    }
    interceptLeaving(leave, watching.signal);
    addEventListener("beforeunload", () => leave(), { signal: watching.signal });
  });

  async function rest(): Promise<void> {
    for (let isOver = false; !isOver && !watching.signal.aborted; ) {
      await sleep(POLL_MS, signal);
      if (deed?.isWaiting) {
        await deed.settle();
        pressedAt = workedAt = stirredAt = performance.now();
      }
      const now = performance.now();
      if (now - stirredAt < QUIET_MS.press)
        for (const [at, text] of shownMessages()) if (known.get(at) !== text) messages.add(text);
      const isReading = reads > 0 || control.matches("[aria-busy=true],[class*=loading]");
      const patience = writes.size > 0 ? PATIENCE_MS.writing : isReading ? PATIENCE_MS.reading : 0;
      if (now - pressedAt < patience) [stirredAt, workedAt] = [now, now];
      isOver = now - stirredAt >= quietMs || now - workedAt >= PATIENCE_MS.restless;
    }
  }

  try {
    const acting = async () => {
      await act();
      [pressedAt, workedAt, stirredAt] = [performance.now(), performance.now(), Math.max(stirredAt, performance.now())];
      await rest();
    };
    await Promise.race([leaving, acting()]);
    return { ...reaction, messages: [...messages], isStillWriting: writes.size > 0 };
  } finally {
    watching.abort();
    observer.disconnect();
  }
}
