// The screen as agents get it, and the ids by which they name its controls.
import type { Access } from "../../core/access.ts";
import type { ActionRules } from "../../core/action-rules.ts";
import { attributeOf, matches } from "../forms/elements.ts";
import type { LiveForm } from "../forms/read.ts";
import { rulesHere } from "../forms/rules.ts";
import type { PublicPart } from "../look/sight.ts";
import { storedIn } from "../storage.ts";
import { aboutText, contextOf, MAX_CONTEXT_CHARS } from "../tree/context.ts";
import { nameOf, rename } from "../tree/names.ts";
import { lineOf, type Part } from "../tree/part.ts";
import { readScreen, type Screen } from "../tree/screen.ts";
import { filterInSlices } from "../tree/slices.ts";
import { Limits } from "./limits.ts";

export interface Offer extends Screen {
  limits: Limits;
  /** Present where the agent gets only what a stranger does. */
  sight?: PublicPart;
  /** Whether tools may name this control at all. It may still be disabled. */
  isOffered(control: Part): boolean;
}

export async function readOffer(rules: ActionRules, access: Access, sight?: PublicPart): Promise<Offer> {
  const limits = new Limits(rules, access);
  const named = rulesHere(rules.list ?? []).flatMap(({ selector, label }) => (label ? selector : []));
  const screen = await readScreen({
    holds: sight?.holds,
    isClosed: access.isExcluded,
    isNamed: named.length > 0 ? (element) => matches(element, `:is(${named})`) : undefined,
  });
  const ownNames = new Map<Part, string>();
  for (const control of named.length > 0 ? screen.controls : []) {
    const label = limits.ownersLabel(control.element);
    if (label) ownNames.set(control, nameOf(control));
    if (label) rename(control, label);
  }
  const isOffered = (control: Part) =>
    (sight?.holds(`${nameOf(control)} ${attributeOf(control.element, "href") ?? ""}`) ?? true) &&
    !limits.forbids(control.element, ownNames.get(control) ?? nameOf(control));
  return { ...screen, limits, sight, isOffered };
}

/** An id stands for one control under one label and context, on one page. */
interface Known {
  element: Element;
  label: string;
  context: string;
  row?: Element;
  /** Its own label says what it is about, so the list around it may change. */
  isNamedTick: boolean;
  path: string;
}

/** Ids that are kept. An older one is stale. */
const MAX_IDS = 5000;
const LETTERS = "abcdefghjkmnpqrstuvwxyz";
const byId = new Map<string, Known>();
const latestIds = new WeakMap<Element, string>();
let count = 0;
let mark: string | undefined;

/** Each page of a tab has the next letter, so that an id from the pages before names nothing on this one. */
function pageMark(): string {
  const pages = storedIn<number>("sessionStorage", "toolfront-pages-v1");
  const page = ((pages.get() ?? Math.floor(Math.random() * LETTERS.length)) + 1) % LETTERS.length;
  pages.set(page);
  return LETTERS.charAt(page);
}

const isAs = (control: Part, { label, context, path }: Known) =>
  path === location.pathname && nameOf(control) === label && contextOf(control).text === context;

export function idOf(control: Part): string {
  const { element } = control;
  const latest = latestIds.get(element) ?? "";
  const known = byId.get(latest);
  if (known && isAs(control, known)) return latest;
  mark ??= pageMark();
  const id = `${mark}${++count}`;
  byId.set(id, {
    element,
    label: nameOf(control),
    context: contextOf(control).text,
    row: contextOf(control).source?.element,
    isNamedTick:
      control.use === "tick" &&
      !!element.closest("label") &&
      !lineOf(control).some(({ role }) => role === "row" || role === "listitem"),
    path: location.pathname,
  });
  byId.delete(`${mark}${count - MAX_IDS}`);
  latestIds.set(element, id);
  return id;
}

export const labelOfId = (id: string): string | undefined => byId.get(id)?.label;
export const isId = (text: string): boolean => byId.has(text);

/** The control as it is now. A framework may have drawn it anew or moved it, which is fine while it is the only one like it. */
export async function controlWithId(id: string, { controls, isOffered }: Offer): Promise<Part | undefined> {
  const known = byId.get(id);
  if (!known) return undefined;
  const same = controls.find(({ element }) => element === known.element);
  // Its neighbours may have gone, and with them the sign that it stands in a row of its own.
  const isInSameRow = (control: Part) =>
    known.path === location.pathname &&
    nameOf(control) === known.label &&
    lineOf(control).some(
      (at) => at.element === known.row && aboutText(at, MAX_CONTEXT_CHARS, control.element) === known.context,
    );
  const [found, other] =
    same && (isAs(same, known) || isInSameRow(same))
      ? [same]
      : await filterInSlices(controls, (control) => isAs(control, known));
  if (!found && known.isNamedTick) {
    const [tick, twin] = controls.filter((control) => control.use === "tick" && nameOf(control) === known.label);
    return tick && !twin && isOffered(tick) ? tick : undefined;
  }
  return found && !other && isOffered(found) ? found : undefined;
}

/** A form's buttons, the main one first. */
export async function offerButtons({ buttons, mainButton }: LiveForm, rules: ActionRules, access: Access) {
  const { controls, isOffered } = await readOffer(rules, access);
  return controls
    .filter(
      (control) => buttons.includes(control.element) && !control.isDisabled && nameOf(control) && isOffered(control),
    )
    .sort((a, b) => Number(b.element === mainButton) - Number(a.element === mainButton))
    .map((button) => ({ id: idOf(button), label: nameOf(button) }));
}
