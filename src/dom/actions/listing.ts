// The controls of the screen as a list, the likeliest first.

import type { Access } from "../../core/access.ts";
import { withoutAccountKeys } from "../../core/account-keys.ts";
import { wordsOf } from "../../text/forms/markup.ts";
import { matches } from "../forms/elements.ts";
import { contextOf } from "../tree/context.ts";
import { isTicked, nameOf } from "../tree/names.ts";
import { isPopup, lineOf, type Part } from "../tree/part.ts";
import { filterInSlices, flatMapInSlices } from "../tree/slices.ts";
import { addressOf, isOpener } from "./controls.ts";
import { idOf, type Offer } from "./offer.ts";

/** A label that stands this often is a row's, and follows the page's own controls. */
const REPEATED = 3;
/** A word in the label counts for more than one in the context. */
const WEIGHT = { label: 3, context: 2 };
const TOOLBAR = "[role=toolbar],markdown-toolbar,[class*=editor-toolbar],[id*=toolbar i],.toolbar";
/** Lower comes first. From `aside` on, only a query finds them. */
const RANKS = { inFront: 0, own: 1, ofRow: 2, aside: 3 };

/** It leads somewhere, and its address does nothing else. */
export function isPlainLink({ use, element }: Part, access: Access): boolean {
  const url = use === "link" ? addressOf(element) : undefined;
  return !!url && !(url.origin === location.origin && access.mayWrite(url));
}

/** A link that only leads on, and does not look like a button either. */
const isMereLink = (control: Part, access: Access) =>
  isPlainLink(control, access) &&
  control.role === "link" &&
  !matches(control.element, "[onclick],[aria-haspopup],[aria-expanded]");

function rankOf(control: Part, isRepeated: boolean, { limits, layers }: Offer, access: Access): number {
  const line = lineOf(control);
  if (line.some(isPopup) && !control.isChrome) return RANKS.inFront;
  const form = limits.formOf(control.element);
  // A form's tool fills its fields, and runs a search.
  const isField = !!form?.mainButton && form.fields.length > 0 && (control.use === "tick" || control.use === "field");
  const isSearch = form?.purpose === "search" && form.buttons.includes(control.element);
  const isEditors = !!form && line.some(({ element }) => matches(element, TOOLBAR));
  if (isField || isSearch || isEditors || isMereLink(control, access)) return RANKS.aside;
  if (layers.some((layer) => line.includes(layer))) return RANKS.inFront;
  return control.isChrome ? RANKS.aside : isRepeated ? RANKS.ofRow : RANKS.own;
}

export function scorer(query: string): (control: Part) => number {
  const wanted = wordsOf(query).split(" ").filter(Boolean);
  // Numbers and short words match whole. Others match by their stem, or anywhere in a script without spaces.
  const holds = (text: string, word: string) =>
    /^(\d+|[a-z]{1,3})$/.test(word)
      ? text.includes(` ${word} `)
      : text.includes(/^[a-z]/.test(word) ? ` ${word.replace(/(?<=...)(e?s|ing|ed|e)$/, "")}` : word);
  return (control) => {
    const [label = "", context = ""] = [nameOf(control), contextOf(control).text].map((text) => ` ${wordsOf(text)} `);
    const hits = wanted.map((word) => (holds(label, word) ? WEIGHT.label : holds(context, word) ? WEIGHT.context : 0));
    const sum = hits.reduce((total: number, hit) => total + hit, 0);
    // Of two that match alike, the shorter label is the nearer one.
    return sum && sum + 1 / label.length;
  };
}

export async function rankedActions(controls: Part[], offer: Offer, access: Access, query = ""): Promise<Part[]> {
  const scoreOf = query ? scorer(query) : () => 0;
  const isPressable = (control: Part) =>
    !control.isDisabled &&
    (control.use !== "field" || control.field?.widget === "menu" || isOpener(control.element)) &&
    control.element.localName !== "select";
  const isWanted = (control: Part) =>
    query ? scoreOf(control) > 0 : !isMereLink(control, access) || lineOf(control).some(isPopup);
  const all = await filterInSlices(
    controls,
    (control) => isPressable(control) && !!nameOf(control) && isWanted(control) && offer.isOffered(control),
  );
  // A wrapper and the control in it are one thing to press.
  const isWrapper = (control: Part, next?: Part) =>
    !!next && nameOf(next) === nameOf(control) && lineOf(next).includes(control);
  const actions = all.filter((control, i) => !isWrapper(control, all[i + 1]));
  const uses = new Map<string, number>();
  for (const control of actions) uses.set(nameOf(control), (uses.get(nameOf(control)) ?? 0) + 1);
  const ranked = await flatMapInSlices(actions, (control) => {
    const rank = rankOf(control, (uses.get(nameOf(control)) ?? 0) >= REPEATED, offer, access);
    return query || rank < RANKS.aside ? [{ control, rank, score: scoreOf(control) }] : [];
  });
  const best = ranked.reduce((most, { score }) => Math.max(most, Math.floor(score)), 0);
  return ranked
    .filter(({ score }) => score > best / 2 || !query)
    .sort((a, b) => Math.floor(b.score) - Math.floor(a.score) || a.rank - b.rank || b.score - a.score)
    .map(({ control }) => control);
}

/** As agents see it, but for its id. A link comes with its address, which opens with no prompt. */
export function describeAction(control: Part, access: Access) {
  const [context, checked] = [contextOf(control).text, isTicked(control)];
  const url = isMereLink(control, access) && addressOf(control.element);
  return {
    label: nameOf(control),
    ...(context && { context }),
    ...(checked !== undefined && { checked }),
    ...(url && { url: withoutAccountKeys(url, location.origin) }),
  };
}

export const withId = (control: Part, access: Access) => ({ id: idOf(control), ...describeAction(control, access) });
