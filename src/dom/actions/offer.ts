// Controls as agents know them: each by an id that stands for one control under one label and context.
import type { Access } from "../../core/access.ts";
import type { ActionRules } from "../../core/action-rules.ts";
import type { LiveForm } from "../forms/read.ts";
import { faceOfControl } from "./controls.ts";
import { Limits } from "./limits.ts";
import { contextOf, labelOfControl } from "./naming.ts";

export interface Action {
  control: Element;
  label: string;
  context: string;
}

/** Ids that are kept. An older one is stale. */
const MAX_IDS = 5000;
/** So that an id from an earlier page names nothing on this one. */
const PAGE_MARK = Math.random().toString(36).slice(2, 5);

const byId = new Map<string, Action & { address: string }>();
const latestIds = new WeakMap<Element, string>();
let count = 0;

export const isSameAction = (a: Action, b: Action): boolean => a.label === b.label && a.context === b.context;

/** Undefined for a control that is not on offer. */
export function actionOf(control: Element, limits: Limits): Action | undefined {
  const own = labelOfControl(control);
  const label = limits.ownersLabel(control) ?? own;
  return label && !limits.forbids(control, own) ? { control, label, context: contextOf(control) } : undefined;
}

export function idOf(action: Action): string {
  const latest = latestIds.get(action.control) ?? "";
  const known = actionWithId(latest);
  if (known && isSameAction(known, action)) return latest;
  const id = `${PAGE_MARK}${count++}`;
  byId.set(id, { ...action, address: location.pathname });
  byId.delete(`${PAGE_MARK}${count - MAX_IDS}`);
  latestIds.set(action.control, id);
  return id;
}

/** The action as it was when it got its id. */
export function actionWithId(id: string): Action | undefined {
  const action = byId.get(id);
  return action?.address === location.pathname ? action : undefined;
}

/** A form's buttons, the main one first. */
export function offerButtons({ buttons, mainButton }: LiveForm, rules: ActionRules, access: Access) {
  const limits = new Limits(rules, access);
  return buttons
    .toSorted((a, b) => Number(b === mainButton) - Number(a === mainButton))
    .flatMap((button) => (faceOfControl(button) && actionOf(button, limits)) || [])
    .map((action) => ({ id: idOf(action), label: action.label }));
}
