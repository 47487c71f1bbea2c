// What a press did, told by comparing the page before and after it.
import { hash32 } from "../../core/hash.ts";
import { jsonLength } from "../../core/paging.ts";
import { shortTitle } from "../../core/shorten.ts";
import { around, isOpener, isTicked, openDialog, POPUP } from "../../dom/actions/controls.ts";
import { markedFields } from "../../dom/actions/messages.ts";
import { dialogText, openers } from "../../dom/actions/naming.ts";
import type { Reaction } from "../../dom/actions/reaction.ts";
import { MORE_NOTE, type PublicPart } from "../../dom/look/sight.ts";
import { MAX_TOLD } from "./arrival.ts";
import { changeOf, linesBeyond, shownLines } from "./changes.ts";
import { type Context, controlsUnder, describeAction, isPublic, rankedActions } from "./list.ts";

const MAX_NEW_ACTIONS = 15;

export function lookAtPage(control: Element, context: Context) {
  return {
    url: location.href,
    lines: shownLines(),
    dialog: openDialog(),
    controls: new Set(controlsUnder(context)),
    checked: isTicked(control),
  };
}

/** With `sight`, only what a stranger could get is told. */
export function outcomeOf(
  control: Element,
  before: ReturnType<typeof lookAtPage>,
  reaction: Reaction,
  context: Context,
  sight?: PublicPart,
) {
  let isPartial = false;
  function isSeen(text: string | undefined): text is string {
    const holds = !text || (sight?.holds(text) ?? true);
    isPartial ||= !holds;
    return holds && !!text;
  }
  const now = lookAtPage(control, context);
  const hasMoved = now.url !== before.url;
  const fresh = [...now.controls].filter((other) => !before.controls.has(other));
  for (const popup of fresh.flatMap((other) => around(other, POPUP) ?? []))
    if (!popup.contains(control)) openers.set(popup, control);
  const [dialog] = now.dialog && now.dialog !== before.dialog ? [dialogText(now.dialog)].filter(isSeen) : [];
  const shows = (other: Element) => (dialog ? now.dialog?.contains(other) : !!around(other, POPUP));
  const revealed = rankedActions(
    fresh.filter((other) => isOpener(control) || shows(other)),
    context,
  ).filter((action) => isPublic(action, sight));
  const actions = revealed.slice(0, MAX_NEW_ACTIONS).map((action) => describeAction(action, context));
  const invalid = isOpener(control) || sight ? [] : markedFields().slice(0, MAX_TOLD);
  const messages = reaction.messages
    .filter(isSeen)
    .filter((text) => !invalid.some(({ message }) => message === text))
    .slice(0, MAX_TOLD);
  const hashes = (lines: string[]) => lines.map((line) => hash32(line));
  const changed = changeOf(
    linesBeyond(now.lines, hashes(before.lines)).filter(isSeen),
    hasMoved ? [] : linesBeyond(before.lines, hashes(now.lines)).filter(isSeen),
    [dialog, ...messages, ...invalid.map(({ message }) => message), ...actions.map(({ label }) => label)].join("\n"),
  );
  const { failure, isStillWriting, hasWritten } = reaction;
  const hasEffect =
    isPartial ||
    hasMoved ||
    hasWritten ||
    changed ||
    dialog ||
    actions.length + messages.length > 0 ||
    now.checked !== before.checked;
  const isRefused =
    invalid.length > 0 && (failure !== undefined || !hasWritten || !!changed || reaction.messages.length > 0);
  const notes = [
    isPartial && MORE_NOTE,
    isStillWriting && "The site has not answered yet. Do not press again: read the page later.",
    failure === 0 && "The request got no answer, and may have been carried out. Check before pressing again.",
    !hasEffect && failure === undefined && !isStillWriting && "It was pressed, and the page shows no change.",
    revealed.length > actions.length && `${revealed.length - actions.length} more actions have appeared.`,
  ].filter(Boolean);
  const outcome = {
    status: isRefused ? "invalid" : failure !== undefined ? "failed" : isStillWriting ? "pending" : "done",
    url: now.url,
    ...(hasMoved && isSeen(document.title) && { title: shortTitle(document.title) }),
    ...(failure && { httpStatus: failure }),
    ...(messages.length > 0 && { messages }),
    ...(invalid.length > 0 && { invalid }),
    ...(dialog && { dialog }),
    ...(now.checked !== before.checked && control.isConnected && { checked: now.checked }),
    ...(notes.length > 0 && { note: notes.join(" ") }),
  };
  const whole = { ...outcome, ...(changed && { changed }), ...(actions.length > 0 && { actions }) };
  return jsonLength(whole) <= context.maxChars ? whole : outcome;
}
