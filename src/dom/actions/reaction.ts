// Presses a control, and waits until the page has answered.

import type { CallContext } from "../../core/tool.ts";
import { rootsUnder } from "../forms/roots.ts";
import { sleep } from "../forms/timing.ts";
import type { Deed } from "../gate/deed.ts";
import { asAllowed } from "../gate/gate.ts";
import { interceptLeaving } from "../gate/leaving.ts";
import { type PageRequest, watchRequests } from "../gate/requests.ts";
import { mayWrite } from "../gate/writes.ts";
import { press } from "../press.ts";
import { shownMessages } from "./messages.ts";

const POLL_MS = 50;
/** The page has answered when nothing has stirred for this long. */
const QUIET_MS = 350;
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
}

type Context = Pick<CallContext, "access" | "signal">;
/** A deed that nobody was asked about, or steps that the visitor has allowed. */
type Consent = Deed | { showedEntries: boolean };

export const pressAndWait = (control: Element, context: Context, consent?: Consent) =>
  reactionTo(() => press(control), control, context, consent);

/** `act` does something to the control. If a deed's write is denied, that is thrown. */
export function reactionTo(act: () => void, control: Element, context: Context, consent?: Consent): Promise<Reaction> {
  return consent && "run" in consent
    ? consent.run(() => watch(act, control, context, consent))
    : asAllowed(context.access, () => watch(act, control, context), consent);
}

async function watch(act: () => void, control: Element, { access, signal }: Context, deed?: Deed): Promise<Reaction> {
  const watching = new AbortController();
  const known = shownMessages();
  const messages = new Set<string>();
  const writes = new Set<PageRequest>();
  const reaction: Reaction = { messages: [], hasWritten: false, isStillWriting: false };
  let reads = 0;
  let pressedAt = performance.now();
  let [stirredAt, workedAt] = [pressedAt + FIRST_STIR_MS - QUIET_MS, pressedAt];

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
  const leaving = new Promise<void>((resolve) => {
    const leave = (url?: URL) => {
      reaction.leavesFor ??= url?.href ?? location.href;
      resolve();
      return false;
    };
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
      if (now - stirredAt < QUIET_MS)
        for (const [at, text] of shownMessages()) if (known.get(at) !== text) messages.add(text);
      const isReading = reads > 0 || control.matches("[aria-busy=true],[class*=loading]");
      const patience = writes.size > 0 ? PATIENCE_MS.writing : isReading ? PATIENCE_MS.reading : 0;
      if (now - pressedAt < patience) [stirredAt, workedAt] = [now, now];
      isOver = now - stirredAt >= QUIET_MS || now - workedAt >= PATIENCE_MS.restless;
    }
  }

  try {
    act();
    await Promise.race([leaving, rest()]);
    return { ...reaction, messages: [...messages], isStillWriting: writes.size > 0 };
  } finally {
    watching.abort();
    observer.disconnect();
  }
}
