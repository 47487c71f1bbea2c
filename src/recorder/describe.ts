// Finds the step that names a control. Each wording is tried with the engine that will run it.
import type { RecordedStep } from "../core/recording.ts";
import type { Step } from "../core/steps.ts";
import { addressOf } from "../dom/actions/controls.ts";
import type { Offer } from "../dom/actions/offer.ts";
import { attributeOf, matches } from "../dom/forms/elements.ts";
import { ALIGNED_PX, type Hints, locate } from "../dom/steps/locate.ts";
import { labelOf } from "../dom/steps/question.ts";
import { ownText } from "../dom/steps/scope.ts";
import { contextOf, isItem } from "../dom/tree/context.ts";
import { cellsOf } from "../dom/tree/lines.ts";
import { isDialog, isPart, lineOf, type Part, partsUnder, textOf } from "../dom/tree/part.ts";
import { roleInSteps } from "../dom/tree/roles.ts";
import { looksSecret } from "./secrets.ts";

const MAX_WORDS_CHARS = 80;
/** Each wording costs a search of the page, while the owner's click waits. */
const MAX_WORDINGS = 5;
const NAMING_ATTRIBUTES = ["data-testid", "name", "id", "href"];

export interface Scene {
  offer: Offer;
  hints: Hints;
}

export const overlap = ({ box: a }: Part, { box: b }: Part): boolean =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
export const gridRowOf = (part: Part): Part | undefined => lineOf(part).find((at) => (cellsOf(at)?.length ?? 0) > 2);
const isWorded = (text: string) => /\p{L}/u.test(text) && text.length <= MAX_WORDS_CHARS && !looksSecret(text);

/** By what names it, and never by its place or its look: with the control gone, those would find its neighbour. */
function selectorOf({ element }: Part, { controls }: Offer, isInRow: boolean): string | undefined {
  const selectors = NAMING_ATTRIBUTES.flatMap((name) => {
    const value = attributeOf(element, name);
    // Digits are a record's number or a counter's, and a query may hold a token.
    return value && !/\d|^[:_«]r|\?|^#$|^javascript:/i.test(value)
      ? `${element.localName}[${name}=${JSON.stringify(value)}]`
      : [];
  });
  const countOf = (selector: string) => controls.filter((control) => matches(control.element, selector)).length;
  return selectors.find((selector) => (isInRow ? countOf(selector) > 1 : countOf(selector) === 1));
}

/** What a row may be called: its heading, its longest link, or else its first words. */
function namesOf(row: Part, except?: Part): string[] {
  const parts = partsUnder(row).filter((part) => !part.isUnseen && !(except && lineOf(part).includes(except)));
  const textsOf = (isWanted: (part: Part) => boolean) => parts.filter(isWanted).map((part) => textOf(part, 200));
  const links = textsOf(({ use }) => use === "link").sort((a, b) => b.length - a.length);
  const isPlain = (part: Part) => !!ownText(part).trim() && !part.element.closest("button,time,select");
  const names = [...textsOf(({ role }) => role === "heading"), ...links, ...textsOf(isPlain)];
  return [...new Set(names.filter(isWorded))].slice(0, MAX_WORDINGS);
}

/** The texts that stand over a cell, column names first, then those in a cell as wide as it, each from the top. */
function textsOver(cell: Part, { parts }: Offer): string[] {
  const isOver = ({ box }: Part) =>
    box.bottom <= cell.box.top + 1 &&
    cell.box.left <= (box.left + box.right) / 2 &&
    (box.left + box.right) / 2 <= cell.box.right;
  const isInColumn = ({ box }: Part) =>
    Math.abs(box.left - cell.box.left) < ALIGNED_PX && Math.abs(box.right - cell.box.right) < ALIGNED_PX;
  const rank = (text: Part) =>
    lineOf(text).some(({ role }) => role === "columnheader") ? 0 : lineOf(text).some(isInColumn) ? 1 : 2;
  const texts = parts.filter(
    (text) => !text.isUnseen && isOver(text) && isWorded(ownText(text).trim()) && gridRowOf(text),
  );
  const sorted = texts.sort((a, b) => rank(a) - rank(b) || a.box.top - b.box.top);
  return [...new Set(sorted.map((text) => textOf(text, MAX_WORDS_CHARS)))].slice(0, MAX_WORDINGS);
}

/** What the rows are called: by their column's name, or the heading over them. */
function rowsCalled(row: Part, name: string, offer: Offer): string | undefined {
  const cell = row.role === "row" && cellsOf(row)?.find((at) => textOf(at, 200).includes(name));
  return (cell && textsOver(cell, offer)[0]) || undefined;
}

/** Most rows have it, as they have "Edit". */
function isInMostRows(label: string, row: Part): boolean {
  const others = (row.parent?.children ?? []).filter(isPart).filter((other) => other !== row && isItem(other));
  const hasIt = (other: Part) => partsUnder(other).some((part) => part.use && labelOf(part) === label);
  return others.length > 0 && 2 * others.filter(hasIt).length >= others.length;
}

/** A link in a list of records, and not in a menu. */
function isRecordsName(part: Part, row: Part | undefined, label: string): boolean {
  if (part.isChrome || part.use === "field" || part.use === "tick") return false;
  if (roleInSteps(part) === "option") return true;
  const isListed = !!row && (!part.use || part.use === "link" || !matches(part.element, "button,input,a"));
  return (
    isListed &&
    namesOf(row)[0] === label &&
    !isInMostRows(label, row) &&
    (textOf(row, 200) !== label || /\d/.test(addressOf(part.element)?.pathname ?? ""))
  );
}

async function firstFinding(wordings: RecordedStep[], isIt: (found: Part) => boolean, { offer, hints }: Scene) {
  for (const wording of wordings) {
    const found = await locate({ ...wording.step, isDeclared: true }, offer, { ...hints }).catch(() => undefined);
    if (found && isIt(found)) return wording;
  }
  return undefined;
}

const inRow = (step: Step, row: Part, except: Part, offer: Offer): RecordedStep[] =>
  namesOf(row, except).map((name) => ({ step: { ...step, in: name }, pick: "in", rows: rowsCalled(row, name, offer) }));

/** `alike` are the controls that would do as well, such as the other radios of a group. */
export async function describe(
  verb: "press" | "fill" | "attach",
  part: Part,
  scene: Scene,
  label = labelOf(part),
  alike: Element[] = [],
): Promise<RecordedStep> {
  const { offer } = scene;
  const step: Step = { [verb]: label, role: roleInSteps(part) };
  const { source, text } = contextOf(part);
  const isInLayer = lineOf(part).some((at) => offer.layers.includes(at));
  const row = source && source !== part.heading && !isDialog(source) && isItem(source) ? source : undefined;
  const picked: RecordedStep[] = row ? inRow(step, row, part, offer) : [];
  const item = lineOf(part).find(({ role }) => role === "row") ?? row ?? lineOf(part).slice(1).find(isItem);
  const isName = verb === "press" && isRecordsName(part, item, label);
  // A list with one row today has more tomorrow.
  const isRowsOwn =
    !isName &&
    verb !== "fill" &&
    !isInLayer &&
    !part.isChrome &&
    (row?.role === "listitem" || (!!row && row === gridRowOf(part)));
  const plain: RecordedStep = isName ? { step, pick: "press", rows: item && rowsCalled(item, label, offer) } : { step };
  const section = isWorded(text) ? [{ step: { ...step, in: text } }] : [];
  const href = addressOf(part.element)?.href;
  const isIt = ({ element }: Part) =>
    element === part.element || alike.includes(element) || (!!href && addressOf(element)?.href === href);
  const selector = selectorOf(part, offer, false);
  const bySelector = selector && !isName ? [{ step: { ...step, selector } }] : [];
  // A record's name is the argument itself, so its row is no second one.
  const wordings = [...(isRowsOwn ? picked : []), plain, ...bySelector, ...(isName ? [] : picked), ...section];
  const found = label ? await firstFinding(wordings, isIt, scene) : undefined;
  const chosen = found ?? { ...plain, step: { ...step, [verb]: label || "?" }, isUnsure: !selector };
  const fallback = chosen.pick === "press" ? undefined : chosen.pick ? selectorOf(part, offer, true) : selector;
  return { ...chosen, step: { ...chosen.step, ...(fallback && { selector: fallback }) } };
}

/** For a field that a click on a cell has brought up. `isInEditedRow` says that the row was being edited before. */
export async function describeCell(
  field: Part,
  scene: Scene,
  isInEditedRow: boolean,
): Promise<RecordedStep | undefined> {
  const row = gridRowOf(field);
  const cell = row && lineOf(field).find(({ parent }) => parent === row);
  if (!row || !cell) return undefined;
  // In a wide grid, the cells of one group stand in a box of their own.
  const outer = lineOf(row).findLast((at) => at.box.height <= row.box.height + 2) ?? row;
  const wordings = textsOver(cell, scene.offer).flatMap((fill): RecordedStep[] =>
    isInEditedRow ? [{ step: { fill } }] : inRow({ fill }, outer, cell, scene.offer).slice(0, 2),
  );
  return firstFinding(wordings, (found) => overlap(found, field) && lineOf(found).includes(row), scene);
}
