import { jsonLength, pageItems } from "../../core/paging.ts";
import { describeAction, rankedActions, withId } from "../../dom/actions/listing.ts";
import { readOffer } from "../../dom/actions/offer.ts";
import { whenDrawn } from "../../dom/drawn.ts";
import { MORE_NOTE, sightToAct } from "../../dom/look/sight.ts";
import { arrivalOutcome } from "../../dom/steps/arrival.ts";
import type { Context } from "../../dom/steps/step.ts";

/** A short list, with a cursor for the rest. */
const LIST_CHARS = 2400;
/** More than fit in one part. */
const MAX_LISTED = 100;

export async function listActions({ query = "", cursor }: { query?: string; cursor?: string }, context: Context) {
  const { access, settings, maxChars } = context;
  const outcome = cursor ? undefined : await arrivalOutcome(context);
  await whenDrawn(context.lastMove());
  const offer = await readOffer(settings, access, await sightToAct(context));
  const controls = await rankedActions(offer.controls, offer, access, query.trim());
  const frame = {
    ...(outcome && { outcome }),
    count: controls.length,
    ...(offer.sight?.hasMore && { note: MORE_NOTE }),
  };
  // Only those that are shown get an id.
  const start = Number.parseInt(cursor ?? "0", 10) || 0;
  const sized = controls
    .slice(0, start + MAX_LISTED)
    .map((control, i) => (i < start - 1 ? {} : { id: "a1234", ...describeAction(control, access) }));
  const room = Math.min(LIST_CHARS, maxChars - jsonLength({ ...frame, actions: [] }));
  const { items, nextCursor } = pageItems(sized, cursor, room);
  const actions = controls.slice(start, start + items.length).map((control) => withId(control, access));
  return { ...frame, actions, ...(nextCursor && { nextCursor }) };
}
