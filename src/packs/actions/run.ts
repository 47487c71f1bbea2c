import { ToolError } from "../../core/errors.ts";
import type { Question } from "../../core/page-pack.ts";
import { addressOf, around, faceOfControl, isOpener, isPlainLink, POPUP } from "../../dom/actions/controls.ts";
import { Limits } from "../../dom/actions/limits.ts";
import { labelOfControl, openerOf } from "../../dom/actions/naming.ts";
import { type Action, actionOf, actionWithId, isSameAction } from "../../dom/actions/offer.ts";
import { pointTo } from "../../dom/actions/point.ts";
import { pressAndWait } from "../../dom/actions/reaction.ts";
import { sendingOf, submits } from "../../dom/actions/sending.ts";
import { browserComplaint, complaintsAbout } from "../../dom/forms/complaints.ts";
import { matches } from "../../dom/forms/elements.ts";
import { inTurn } from "../../dom/forms/timing.ts";
import { enteredValues } from "../../dom/gate/entries.ts";
import { unasked } from "../../dom/gate/gate.ts";
import { doubtAbout, unsavedText, unsavedWarning } from "../../dom/load.ts";
import { readsAsVisitor } from "../../dom/look/leave.ts";
import { sightOf } from "../../dom/look/sight.ts";
import { press } from "../../dom/press.ts";
import { visit } from "../../dom/visit.ts";
import { MAX_TOLD, noteOnLeaving } from "./arrival.ts";
import { type Context, controlsUnder } from "./list.ts";
import { lookAtPage, outcomeOf } from "./outcome.ts";

/** A page may show its message first, and load the next one a little later. */
const LATE_LOAD_MS = 5000;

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

const questionAbout = ({ control, label, context }: Action, warning: string): Question => ({
  kind: "press",
  title: label,
  description: `${context} ${warning}`.trim(),
  place: faceOfControl(control) && pointTo(control),
});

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
  // Fields outside the control's form or frame may go with it.
  const others = enteredValues().filter(([name]) => !values.some(([shown]) => shown === name));
  const warning = addressOf(control) ? unsavedWarning() : "";
  await context.confirm({ ...questionAbout(action, warning), values: [...values, ...others], sendsTo, isCurrent });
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

const needsNoQuestion = (url: URL, context: Context) =>
  !doubtAbout(url, context) && !context.access.isExcluded(url) && !unsavedText();

/** A link or an opener is pressed unasked. The gate asks if it does more than that. */
async function open(action: Action, context: Context) {
  const { control } = action;
  const before = lookAtPage(control, context);
  const deed = unasked(context.access, {
    confirm: context.confirm,
    leaving: "ask",
    press: {
      question: () => ({ ...questionAbout(action, unsavedWarning()), values: enteredValues() }),
      again: () => press(control),
      mayOpen: (url) =>
        needsNoQuestion(url, context) &&
        (url.href === addressOf(control)?.href || readsAsVisitor(url, context.ownersList)),
    },
  });
  const reaction = await pressAndWait(control, context, deed);
  if (reaction.leavesFor)
    return { status: "loading", url: reaction.leavesFor, note: "List the tools again once it has loaded." };
  return outcomeOf(control, before, reaction, context, deed.isAllowed ? undefined : await sightOf(context));
}

async function pressAllowed({ control, label }: Action, context: Context) {
  const before = lookAtPage(control, context);
  lastPress?.abort();
  const thisPress = new AbortController();
  lastPress = thisPress;
  noteOnLeaving(label, before.lines, thisPress.signal);
  // An Allow also covers reading what the press brings up.
  visit.isLed = false;
  const reaction = await pressAndWait(control, context, { showedEntries: true });
  if (reaction.leavesFor) {
    const next = context.offered("list_page_actions")?.name;
    const note = `It was pressed, and a page is loading. Do not press again. ${next ? `Call ${next}` : "Read the page"} for the outcome.`;
    return { status: "loading", url: reaction.leavesFor, note };
  }
  if (!reaction.isStillWriting) setTimeout(() => thisPress.abort(), LATE_LOAD_MS);
  const outcome = outcomeOf(control, before, reaction, context);
  const opener = !reaction.hasWritten && openerOfOpenMenu(control);
  if (!opener) return outcome;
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
    const url = addressOf(action.control);
    const onlyOpens = isOpener(action.control) || isPlainLink(action.control, context.access);
    if (onlyOpens && (!url || needsNoQuestion(url, context))) return open(action, context);
    const refusal = refusedByBrowser(action, context);
    if (refusal) return refusal;
    await askVisitor(action, context);
    return pressAllowed(action, context);
  });
}
