import { ToolError } from "../../core/errors.ts";
import { hash32 } from "../../core/hash.ts";
import { jsonLength } from "../../core/paging.ts";
import { shortTitle } from "../../core/shorten.ts";
import { around, faceOfControl, isOpener, isTicked, openDialog, POPUP } from "../../dom/actions/controls.ts";
import { Limits } from "../../dom/actions/limits.ts";
import { markedFields } from "../../dom/actions/messages.ts";
import { dialogText, labelOfControl, openerOf, openers } from "../../dom/actions/naming.ts";
import { type Action, actionOf, actionWithId, isSameAction } from "../../dom/actions/offer.ts";
import { pointTo } from "../../dom/actions/point.ts";
import { pressAndWait, type Reaction } from "../../dom/actions/reaction.ts";
import { sendingOf, submits } from "../../dom/actions/sending.ts";
import { browserComplaint, complaintsAbout } from "../../dom/forms/complaints.ts";
import { matches } from "../../dom/forms/elements.ts";
import { inTurn } from "../../dom/forms/timing.ts";
import { behindGate } from "../../dom/gate.ts";
import { MAX_TOLD, noteOnLeaving } from "./arrival.ts";
import { changeOf, linesBeyond, shownLines } from "./changes.ts";
import { type Context, controlsUnder, describeAction, rankedActions } from "./list.ts";

/** A page may show its message first, and load the next one a little later. */
const LATE_LOAD_MS = 5000;
const MAX_NEW_ACTIONS = 15;

/** Openers that tried to do more, or may. They ask from then on. */
const doesMore = new WeakSet<Element>();
let lastPress: AbortController | undefined;

const stale = () =>
  new ToolError(
    "stale",
    "This control has changed or gone, so nothing was pressed. Call {tool:list_page_actions} again.",
  );

/** The control as it is now. A framework may have drawn it anew, which is fine while it is the only one like it. */
function current(listed: Action | undefined, context: Context): Action {
  const controls = listed ? controlsUnder(context) : [];
  const limits = new Limits(context.settings, context.access);
  const candidates = listed?.control.isConnected ? controls.filter((control) => control === listed.control) : controls;
  const [found, other] = candidates
    .flatMap((control) => actionOf(control, limits) ?? [])
    .filter((action) => listed && isSameAction(action, listed));
  if (!found || other) throw stale();
  return found;
}

async function askVisitor(action: Action, context: Context): Promise<void> {
  const { control, label } = action;
  const look = () => {
    const limits = new Limits(context.settings, context.access);
    const now = control.isConnected && faceOfControl(control) && actionOf(control, limits);
    return now && isSameAction(now, action) ? sendingOf(control, label, limits.formOf(control)) : undefined;
  };
  const asked = look();
  if (!asked) throw stale();
  const isCurrent = () => look()?.fingerprint === asked.fingerprint;
  const { values, sendsTo } = asked;
  await context.confirm({
    kind: "press",
    title: label,
    description: action.context,
    values,
    sendsTo,
    place: pointTo(control),
    isCurrent,
  });
  if (!isCurrent()) throw stale();
}

/** The browser would refuse to send such a form, so the visitor is not asked. */
function refusedByBrowser({ control }: Action, context: Context) {
  const form =
    submits(control) &&
    !control.hasAttribute("formnovalidate") &&
    new Limits(context.settings, context.access).formOf(control);
  if (!form || !matches(form.element, ":invalid:not([novalidate])")) return undefined;
  const invalid = complaintsAbout(form, browserComplaint).slice(0, MAX_TOLD);
  return invalid.length > 0
    ? { status: "invalid", url: location.href, invalid, note: "Nothing was pressed. Fill these fields first." }
    : undefined;
}

function lookAtPage(control: Element, context: Context) {
  return {
    url: location.href,
    lines: shownLines(),
    dialog: openDialog(),
    controls: new Set(controlsUnder(context)),
    checked: isTicked(control),
  };
}

function outcomeOf(control: Element, before: ReturnType<typeof lookAtPage>, reaction: Reaction, context: Context) {
  const now = lookAtPage(control, context);
  const hasMoved = now.url !== before.url;
  const fresh = [...now.controls].filter((other) => !before.controls.has(other));
  for (const popup of fresh.flatMap((other) => around(other, POPUP) ?? []))
    if (!popup.contains(control)) openers.set(popup, control);
  const dialog = now.dialog && now.dialog !== before.dialog ? dialogText(now.dialog) : undefined;
  const shows = (other: Element) => (dialog ? now.dialog?.contains(other) : !!around(other, POPUP));
  const revealed = rankedActions(
    fresh.filter((other) => isOpener(control) || shows(other)),
    context,
  );
  const actions = revealed.slice(0, MAX_NEW_ACTIONS).map((action) => describeAction(action, context));
  const invalid = isOpener(control) ? [] : markedFields().slice(0, MAX_TOLD);
  const messages = reaction.messages
    .filter((text) => !invalid.some(({ message }) => message === text))
    .slice(0, MAX_TOLD);
  const hashes = (lines: string[]) => lines.map((line) => hash32(line));
  const changed = changeOf(
    linesBeyond(now.lines, hashes(before.lines)),
    hasMoved ? [] : linesBeyond(before.lines, hashes(now.lines)),
    [dialog, ...messages, ...invalid.map(({ message }) => message), ...actions.map(({ label }) => label)].join("\n"),
  );
  const { failure, isStillWriting, hasWritten } = reaction;
  const hasEffect =
    hasMoved ||
    hasWritten ||
    changed ||
    dialog ||
    actions.length + messages.length > 0 ||
    now.checked !== before.checked;
  const isRefused =
    invalid.length > 0 && (failure !== undefined || !hasWritten || !!changed || reaction.messages.length > 0);
  const notes = [
    isStillWriting && "The site has not answered yet. Do not press again: read the page later.",
    failure === 0 && "The request got no answer, and may have been carried out. Check before pressing again.",
    !hasEffect && failure === undefined && !isStillWriting && "It was pressed, and the page shows no change.",
    revealed.length > actions.length && `${revealed.length - actions.length} more actions have appeared.`,
  ].filter(Boolean);
  const outcome = {
    status: isRefused ? "invalid" : failure !== undefined ? "failed" : isStillWriting ? "pending" : "done",
    url: now.url,
    ...(hasMoved && { title: shortTitle(document.title) }),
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

async function open({ control }: Action, context: Context) {
  const before = lookAtPage(control, context);
  const { reaction, held } = await behindGate(
    async ({ held }) => ({ held, reaction: await pressAndWait(control, context.signal, { isGated: true }) }),
    { access: context.access },
  );
  const outcome = outcomeOf(control, before, reaction, context);
  if (held.size === 0) return outcome;
  doesMore.add(control);
  const note = "It tried to send something or to leave the page, which was stopped. Press it again to ask the visitor.";
  return { ...outcome, status: "held", note };
}

async function pressAllowed({ control, label }: Action, context: Context) {
  const before = lookAtPage(control, context);
  lastPress?.abort();
  const thisPress = new AbortController();
  lastPress = thisPress;
  noteOnLeaving(label, before.lines, thisPress.signal);
  const reaction = await pressAndWait(control, context.signal);
  if (reaction.leavesFor) {
    const next = context.offered("list_page_actions")?.name;
    const note = `It was pressed, and a page is loading. Do not press again. ${next ? `Call ${next}` : "Read the page"} for the outcome.`;
    return { status: "loading", url: reaction.leavesFor, note };
  }
  if (!reaction.isStillWriting) setTimeout(() => thisPress.abort(), LATE_LOAD_MS);
  const outcome = outcomeOf(control, before, reaction, context);
  const opener = !reaction.hasWritten && openerOfOpenMenu(control);
  if (!opener) return outcome;
  // Behind the gate, what the visitor has just allowed would be lost.
  doesMore.add(opener);
  return {
    ...outcome,
    note: `Nothing was sent, and the menu is still open. It may save when "${labelOfControl(opener)}" closes it.`,
  };
}

function openerOfOpenMenu(item: Element): Element | undefined {
  const menu = item.isConnected && faceOfControl(item) ? around(item, POPUP) : undefined;
  return menu && openerOf(menu);
}

export function runAction({ id }: { id: string }, context: Context) {
  return inTurn(async () => {
    context.signal.throwIfAborted();
    const action = current(actionWithId(id), context);
    if (isOpener(action.control) && !doesMore.has(action.control)) return open(action, context);
    const refusal = refusedByBrowser(action, context);
    if (refusal) return refusal;
    await askVisitor(action, context);
    return pressAllowed(action, context);
  });
}
