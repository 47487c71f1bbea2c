// Gets a step's control onto the screen: waits for it, points at its row, and scrolls a virtual list for it.

import type { Step } from "../../core/steps.ts";
import type { Offer } from "../actions/offer.ts";
import { sleep } from "../forms/timing.ts";
import { unasked } from "../gate/gate.ts";
import { hover } from "../press.ts";
import type { Part } from "../tree/part.ts";
import { scrollThrough, virtualListIn } from "../tree/virtual.ts";
import { type Hints, locate } from "./locate.ts";
import type { Context, Run } from "./step.ts";

/** A control that an earlier step brings up may take this long to appear. */
export const APPEAR_MS = 3000;
/** An application this young may still be drawing its first screen. */
const STARTING_MS = 15_000;
const POLL_MS = 200;

/** A key goes to the field last filled, or else to where the focus is. */
function keyTarget({ parts, layers, root }: Offer, { lastField }: Hints): Part {
  const field = lastField?.isConnected ? lastField : document.activeElement;
  return parts.find(({ element }) => element === field) ?? layers[0] ?? root;
}

/** `offer` is the screen as it was last seen. */
export async function findPart(
  step: Step,
  run: Run,
  hints: Hints,
  look: () => Promise<Offer>,
  { access, signal }: Context,
) {
  const seen: { offer: Offer; part?: Part } = { offer: await look() };
  async function search(isFresh = false): Promise<boolean> {
    if (!isFresh) seen.offer = await look();
    seen.part = step.key ? keyTarget(seen.offer, hints) : await locate(step, seen.offer, hints);
    return !!seen.part && !(seen.part.isDisabled && run.done > 0);
  }
  const deadline = performance.now() + (run.done > 0 || performance.now() < STARTING_MS ? APPEAR_MS : 0);
  if ((await search(true)) || run.isSingle) return seen;
  do {
    const row = step.in && (await locate({ press: step.in }, seen.offer).catch(() => undefined));
    if (row) await unasked(access, {}).run(async () => hover(row.element));
    await sleep(POLL_MS, signal);
  } while (!(await search()) && performance.now() < deadline);
  const list = !seen.part && virtualListIn(seen.offer);
  if (list) await scrollThrough(list, search, signal);
  return seen;
}
