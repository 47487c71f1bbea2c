import type { ActionRules } from "../../core/action-rules.ts";
import type { PageContext } from "../../core/page-pack.ts";
import { jsonLength, pageItems } from "../../core/paging.ts";
import {
  addressOf,
  around,
  DIALOG,
  findControls,
  isPlainLink,
  isTicked,
  POPUP,
  TICK,
} from "../../dom/actions/controls.ts";
import { Limits } from "../../dom/actions/limits.ts";
import { type Action, actionOf, idOf } from "../../dom/actions/offer.ts";
import { CHROME } from "../../dom/actions/selectors.ts";
import { whenDrawn } from "../../dom/drawn.ts";
import { attributeOf } from "../../dom/forms/elements.ts";
import { rulesHere } from "../../dom/forms/rules.ts";
import { MORE_NOTE, type PublicPart, sightToAct } from "../../dom/look/sight.ts";
import { wordsOf } from "../../text/forms/markup.ts";
import { takeArrival } from "./arrival.ts";

export type Context = PageContext<ActionRules>;

/** A short list, with a cursor for the rest. */
const LIST_CHARS = 2400;
/** A label that stands this often is a row's, and follows the page's own controls. */
const REPEATED = 3;
/** A word in the label counts for more than one in the context. */
const WEIGHT = { label: 3, context: 2 };
const TOOLBAR = "[role=toolbar],markdown-toolbar,[class*=editor-toolbar],[id*=toolbar i],.toolbar";

/** Lower comes first. From `aside` on, only a query finds them. */
const RANKS = { inFront: 0, own: 1, ofRow: 2, aside: 3 };

export const controlsUnder = ({ settings }: Context): Element[] =>
  findControls(
    rulesHere(settings.list ?? [])
      .flatMap(({ selector, label }) => (label ? selector : []))
      .join(),
  );

function rankOf({ control }: Action, isRepeated: boolean, limits: Limits, { access }: Context): number {
  if (around(control, POPUP) && !around(control, CHROME)) return RANKS.inFront;
  const form = limits.formOf(control);
  // A form's tool fills its fields, and runs a search.
  const isField = !!form?.mainButton && form.fields.length > 0 && control.matches(`${TICK},[role=combobox]`);
  const isSearch = form?.purpose === "search" && form.buttons.includes(control);
  const isEditors = !!form && !!around(control, TOOLBAR);
  if (isField || isSearch || isEditors || isPlainLink(control, access)) return RANKS.aside;
  if (around(control, DIALOG)) return RANKS.inFront;
  return around(control, CHROME) ? RANKS.aside : isRepeated ? RANKS.ofRow : RANKS.own;
}

function scorer(query: string): (action: Action) => number {
  const wanted = wordsOf(query).split(" ").filter(Boolean);
  // Numbers and short words match whole. Others match by their stem, or anywhere in a script without spaces.
  const holds = (text: string, word: string) =>
    /^(\d+|[a-z]{1,3})$/.test(word)
      ? text.includes(` ${word} `)
      : text.includes(/^[a-z]/.test(word) ? ` ${word.replace(/(?<=...)(e?s|ing|ed|e)$/, "")}` : word);
  return (action) => {
    const [label = "", context = ""] = [action.label, action.context].map((text) => ` ${wordsOf(text)} `);
    const hits = wanted.map((word) => (holds(label, word) ? WEIGHT.label : holds(context, word) ? WEIGHT.context : 0));
    const sum = hits.reduce((total: number, hit) => total + hit, 0);
    // Of two that match alike, the shorter label is the nearer one.
    return sum && sum + 1 / label.length;
  };
}

export const isPublic = ({ control, label, context }: Action, sight: PublicPart | undefined): boolean =>
  sight?.holds(`${label} ${context} ${attributeOf(control, "href") ?? ""}`) ?? true;

/** The actions on offer, the likeliest first. */
export function rankedActions(
  controls: Element[],
  context: Context,
  query = "",
  isSeen = (_: Action) => true,
): Action[] {
  const limits = new Limits(context.settings, context.access);
  const wanted = query
    ? controls
    : controls.filter((control) => !isPlainLink(control, context.access) || around(control, POPUP));
  const all = wanted.flatMap((control) => actionOf(control, limits) ?? []).filter(isSeen);
  // A wrapper and the control in it are one thing to press.
  const actions = all.filter(
    ({ control, label }, i) => !(all[i + 1]?.label === label && control.contains(all[i + 1]?.control ?? null)),
  );
  const uses = new Map<string, number>();
  for (const { label } of actions) uses.set(label, (uses.get(label) ?? 0) + 1);
  const scoreOf = scorer(query);
  const ranked = actions
    .map((action) => ({
      action,
      score: scoreOf(action),
      rank: rankOf(action, (uses.get(action.label) ?? 0) >= REPEATED, limits, context),
    }))
    .filter(({ score, rank }) => (query ? score > 0 : rank < RANKS.aside));
  const best = Math.max(0, ...ranked.map(({ score }) => Math.floor(score)));
  return ranked
    .filter(({ score }) => score > best / 2 || !query)
    .sort((a, b) => Math.floor(b.score) - Math.floor(a.score) || a.rank - b.rank || b.score - a.score)
    .map(({ action }) => action);
}

/** As agents see it. A link comes with its address, which opens with no prompt. */
export function describeAction(action: Action, { access }: Context) {
  const { control, label, context } = action;
  const [checked, url] = [isTicked(control), isPlainLink(control, access) && addressOf(control)?.href];
  return {
    id: idOf(action),
    label,
    ...(context && { context }),
    ...(checked !== undefined && { checked }),
    ...(url && { url }),
  };
}

export async function listActions({ query = "", cursor }: { query?: string; cursor?: string }, context: Context) {
  await whenDrawn(context.lastMove());
  const outcome = cursor ? undefined : takeArrival();
  const sight = await sightToAct(context);
  const isSeen = (action: Action) => isPublic(action, sight);
  // Left out before the query is tried, which could otherwise probe for private words.
  const actions = rankedActions(controlsUnder(context), context, query.trim(), isSeen).map((action) =>
    describeAction(action, context),
  );
  const note = sight?.hasMore ? MORE_NOTE : undefined;
  const frame = { count: actions.length, actions: [], outcome, note };
  const room = Math.min(LIST_CHARS, context.maxChars - jsonLength(frame));
  const { items, nextCursor } = pageItems(actions, cursor, room);
  return {
    ...(outcome && { outcome }),
    count: actions.length,
    actions: items,
    ...(note && { note }),
    ...(nextCursor && { nextCursor }),
  };
}
