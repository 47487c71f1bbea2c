// Whose a write is, and so whether it passes, waits or fails. docs/security.md gives the rules.

import type { Access } from "../../core/access.ts";
import { hash32 } from "../../core/hash.ts";
import { textIn } from "../load.ts";
import { visit } from "../visit.ts";
import { type Load, loadOf, newWords } from "./carried.ts";
import { type Cause, causeNow, isActor, isOwn } from "./cause.ts";
import { Deed, targetOf } from "./deed.ts";
import { accept, agentsEntries, carriesTyping, type Entry } from "./entries.ts";
import type { PageRequest, Verdict } from "./requests.ts";
import { mayWrite, recalculates } from "./writes.ts";

/** The requests that waited for each deed, so that a retry after Deny is known. */
const asked = new WeakMap<Deed, Set<number>>();

/** The deed behind the running code, unless the visitor has allowed it. */
export const unallowed = (cause: Cause | undefined): Deed | undefined =>
  cause instanceof Deed && !cause.isAllowed ? cause : undefined;

/** The agents' values among `entries`, once a press of the visitor's has made the earlier ones their own. */
export function stillAgents(entries: Entry[], cause: Cause | undefined): Entry[] {
  const isSent = (entry: Entry) => entry.deed.isAllowed || (!!cause && !unallowed(cause) && entry.deed.at < cause.at);
  accept((entry) => entries.includes(entry) && isSent(entry));
  return entries.filter((entry) => !isSent(entry));
}

function carriedBy(load: Load, byName: boolean): Entry[] {
  const isTyped = (words: string) => [...visit.typed.keys()].some((field) => newWords(textIn(field)).includes(words));
  return agentsEntries().filter(({ words, names, isTakenBack }) =>
    isTakenBack
      ? load.hasWords(words) && !isTyped(words)
      : load.hasWords(words) || (byName && names.some(load.hasField)),
  );
}

const isCounter = ({ isOneWay, url }: PageRequest) => !!isOneWay && url.origin !== location.origin;

/** Whether the agent's values that a request carries, or else the one that set it off, are all words to look up. */
function onlyLooksUp(request: PageRequest, actor: Deed | undefined): boolean {
  const carried = carriedBy(loadOf(request), true);
  return (carried.length > 0 ? carried : (actor?.entries.slice(-1) ?? [])).every((entry) => entry.isLookup());
}

export function judgeRequest(request: PageRequest, access: Access): Verdict {
  const cause = causeNow();
  // A socket's later messages are heartbeats and receipts, without which it would break.
  const actor = isCounter(request) || (request.isSocketMessage && !isActor(cause)) ? undefined : unallowed(cause);
  if (isOwn(cause) || (!actor && agentsEntries().length === 0)) return true;
  if (!mayWrite(request, access, () => onlyLooksUp(request, actor))) return true;

  const load = loadOf(request);
  const target = targetOf(request.method, request.url);
  const carried = stillAgents(carriedBy(load, !isCounter(request)), cause);
  const deed = carried.length > 0 ? carried.findLast((entry) => !entry.deed.allows(target))?.deed : actor;
  if (!deed || deed.allows(target)) return true;
  // The page's timer has taken up what the visitor typed meanwhile, or what they had typed before a Deny.
  if (carried.length === 0 && carriesTyping(load, deed.refusedAt ? 0 : deed.at)) return true;
  if (deed.refusedAt && carried.length === 0 && recalculates(request)) return true;

  const signature = hash32(`${target} ${request.body()}`);
  const known = asked.get(deed) ?? new Set();
  asked.set(deed, known);
  // Once the visitor has used the page again, a new request may be theirs, so they are asked.
  if (deed.refusedAt && (visit.touchedAt < deed.refusedAt || known.has(signature))) return false;
  known.add(signature);
  const isPageGoing = /^(pagehide|unload)$/.test(window.event?.type ?? "");
  if (!isPageGoing && !request.cannotWait)
    return deed.pause(
      target,
      carried.map((entry) => entry.deed),
    );
  deed.refuseUnasked(target);
  return false;
}
