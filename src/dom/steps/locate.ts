// Finds what a step names: by its id, its label, its column, or its text.

import { hasPhrase } from "../../core/phrases.ts";
import { type Step, targetOf, verbOf } from "../../core/steps.ts";
import { addressOf } from "../actions/controls.ts";
import { scorer } from "../actions/listing.ts";
import { controlWithId, isId, type Offer } from "../actions/offer.ts";
import { isSecret, valueIn } from "../actions/view.ts";
import { quote } from "../forms/choices.ts";
import { matches } from "../forms/elements.ts";
import { cellsOf } from "../tree/lines.ts";
import { aliasesOf, nameOf } from "../tree/names.ts";
import { isPart, lineOf, type Part, textOf } from "../tree/part.ts";
import { roleInSteps } from "../tree/roles.ts";
import { filterInSlices, flatMapInSlices } from "../tree/slices.ts";
import { bare, ownText, standingIn } from "./scope.ts";
import { type RunStep, Stop } from "./step.ts";

export const ALIGNED_PX = 8;
const MAX_CANDIDATES = 8;
const MAX_LABEL_CHARS = 200;

const textsNamed = ({ parts }: Offer, isNamed: (text: string) => boolean) =>
  filterInSlices(
    parts,
    (part) => !part.isUnseen && ownText(part).trim() !== "" && isNamed(textOf(part, MAX_LABEL_CHARS)),
  );

function cellIn(row: Part, name: Part): Part | undefined {
  const inner = row.children.filter(isPart).find((child) => spans(child, name) && !child.isUnseen);
  return inner && (inner.use ? inner : (cellIn(inner, name) ?? inner));
}

/** The cells under a column's name, in the rows of `anchors`. Grids of boxes tell their columns only by place. */
function cellsUnder(names: Part[], anchors: Part[]): Part[] {
  const isRow = (at: Part) => (cellsOf(at)?.length ?? 0) > 1 && names.some((name) => isUnder(at, name));
  return [...new Set(anchors.flatMap((part) => lineOf(part).find(isRow) ?? []))].flatMap((row) => {
    const name = names.findLast((candidate) => isUnder(row, candidate));
    return (name && cellIn(row, name)) ?? [];
  });
}

/** Rows like its own follow below it. */
function headsColumn(text: Part, { parts }: Offer): boolean {
  const own = lineOf(text).find((at) => (cellsOf(at)?.length ?? 0) > 2);
  const alike = own
    ? parts.filter(
        (row) =>
          row !== own &&
          Math.abs(row.box.left - own.box.left) < ALIGNED_PX &&
          (cellsOf(row)?.length ?? 0) === cellsOf(own)?.length,
      )
    : [];
  return alike.some((row) => isUnder(row, text));
}

const spans = ({ box }: Part, name: Part) =>
  box.left <= (name.box.left + name.box.right) / 2 && (name.box.left + name.box.right) / 2 <= box.right;
const isUnder = (row: Part, name: Part) => row.box.top >= name.box.top + name.box.height / 2 && spans(row, name);

const FITS = {
  press: ({ use }: Part) => !!use,
  fill: ({ use, field }: Part) => (use === "field" && field?.type !== "file") || use === "tick",
  attach: ({ field }: Part) => field?.type === "file",
};

/** Radios and checkboxes that a question names together, as their form's tool has them. */
function groupsNamed(isNamed: (text: string) => boolean, { controls, limits }: Offer): Part[] {
  const isFirstOfGroup = ({ element }: Part) =>
    limits
      .formOf(element)
      ?.fields.some(({ control, label, choices }) => control === element && choices && isNamed(label));
  return controls.filter((control) => control.use === "tick" && isFirstOfGroup(control));
}

const isSelected = (control: Part, { selector }: Step) => !!selector && matches(control.element, `:is(${selector})`);

async function candidatesFor(step: Step, offer: Offer, hints: Hints): Promise<Part[]> {
  const verb = verbOf(step) as keyof typeof FITS;
  const wanted = bare(targetOf(step));
  const isNamed = (text: string) => bare(text) === wanted;
  const hasRole = (part: Part) => !step.role || roleInSteps(part) === step.role;
  const fitting = offer.controls.filter((control) => FITS[verb](control) && hasRole(control));
  const ways = [
    () =>
      filterInSlices(fitting, (control) => isNamed(nameOf(control)) && (verb !== "press" || control.use !== "field")),
    () => filterInSlices(fitting, (control) => [nameOf(control), ...aliasesOf(control)].some(isNamed)),
    async () => (verb === "fill" ? groupsNamed(isNamed, offer) : []),
    // A field with no label is known by what it holds.
    () =>
      filterInSlices(
        fitting,
        (control) =>
          control.use === "field" &&
          !isSecret(control) &&
          !offer.sight &&
          offer.isOffered(control) &&
          isNamed(valueIn(control)),
      ),
  ];
  for (const way of ways) {
    const found = await standingIn(await way(), step.in);
    if (found.length > 0) return found;
  }
  const selected = await standingIn(
    offer.controls.filter((control) => FITS[verb](control) && isSelected(control, step)),
    step.in,
  );
  hints.isBySelector = selected.length > 0;
  if (hints.isBySelector) return selected;
  if (verb === "attach") return fitting.length === 1 ? fitting : [];
  // The words of a control that has gone may still stand in a heading.
  if (step.role && step.role !== "text" && step.role !== "link") return [];
  const texts = await textsNamed(offer, isNamed);
  const isColumnName = (text: Part) =>
    lineOf(text).some(({ role }) => role === "columnheader") ||
    (verb === "fill" && texts.length === 1) ||
    !lineOf(text).some(({ use }) => use);
  // A link may hold a count or a balance beside its name.
  const columns = step.role === "link" ? [] : texts.filter(isColumnName);
  const words = step.in;
  // Without `in`, a fill means the row that is being edited.
  const isEdited = ({ element, use }: Part) =>
    element === hints.lastRow || (use === "field" && element.matches(":focus"));
  const anchors = words
    ? await textsNamed(offer, (text) => hasPhrase(text, words) || hasPhrase(words, text))
    : verb === "fill"
      ? offer.parts.filter(isEdited)
      : [];
  const cells = await standingIn(cellsUnder(columns, anchors), words);
  if (cells.length > 0) return cells;
  // A label is no value to edit, and a click on a column's name would sort by it.
  const isValue = (text: Part) =>
    !text.element.closest("label,legend,th,h1,h2,h3") && (!!words || !headsColumn(text, offer));
  const plain = texts.filter((text) => verb === "press" || isValue(text));
  return standingIn(
    [...new Set(plain.map((text) => lineOf(text).find(({ use }) => use) ?? text))].filter(hasRole),
    words,
  );
}

/** Of several, those that the run has been working towards. */
function narrowed(found: Part[], step: Step, offer: Offer, { known, lastField }: Hints): Part[] {
  const form = lastField && offer.limits.formOf(lastField)?.element;
  const preferences = [
    (part: Part) => !part.isDisabled && offer.isOffered(part),
    (part: Part) => lineOf(part).includes(offer.layers[0] as Part),
    // Among rows that fit alike, it would only know the one that was recorded.
    (part: Part) => !step.in && isSelected(part, step),
    (part: Part) => !!form && offer.limits.formOf(part.element)?.element === form,
    (part: Part) => !!known && !known.has(part.element),
    (part: Part) => !part.isChrome,
    (part: Part) => !found.some((other) => addressOf(part.element)?.href.startsWith(`${addressOf(other.element)}#`)),
    (part: Part) => !found.some((inner) => inner !== part && lineOf(inner).includes(part)),
  ];
  return preferences.reduce(
    (left, isPreferred) =>
      left.length > 1 && left.length < 200 && left.some(isPreferred) ? left.filter(isPreferred) : left,
    found,
  );
}

/** The same link twice, or a form's button above and below it. */
function doAlike([first, ...others]: Part[]): boolean {
  const effectOf = ({ element }: Part) => {
    const { form, name, value } = element as HTMLButtonElement;
    return addressOf(element)
      ? [addressOf(element)?.href, element.getAttribute("data-method")]
      : element.matches("[type=submit i]")
        ? [form, name, value]
        : [element];
  };
  return !!first && others.every((other) => effectOf(other).every((effect, i) => effect === effectOf(first)[i]));
}

export interface Hints {
  /** The controls from before the last step. One that has come up since is the likelier. */
  known?: Set<Element>;
  lastField?: Element;
  lastRow?: Element;
  /** The last step was found by its selector alone. */
  isBySelector?: boolean;
}

const placeOf = (step: Step) => (step.in ? ` in ${quote(step.in)}` : "");

/** Undefined where nothing matches. Throws a Stop where several do. */
export async function locate(step: RunStep, offer: Offer, hints: Hints = {}): Promise<Part | undefined> {
  const target = targetOf(step);
  hints.isBySelector = false;
  if (isId(target) && !step.isDeclared) return controlWithId(target, offer);
  const found = narrowed(await candidatesFor(step, offer, hints), step, offer, hints);
  if (found.length <= 1 || doAlike(found)) return found[0];
  const shown = found.slice(0, MAX_CANDIDATES).filter(offer.isOffered);
  const advice = step.isDeclared ? "" : ' Give an id, or name its row with "in".';
  throw new Stop(`${quote(target)}${placeOf(step)} matches ${found.length} things.${advice}`, shown);
}

export async function nothingMatches(step: Step, offer: Offer): Promise<Stop> {
  const verb = verbOf(step) as keyof typeof FITS;
  const scoreOf = scorer(`${targetOf(step)} ${step.in ?? ""}`);
  const usable = offer.controls.filter((control) => FITS[verb](control) && !control.isDisabled);
  const scored = await flatMapInSlices(usable, (control) =>
    nameOf(control) && scoreOf(control) > 0 ? [{ control, score: scoreOf(control) }] : [],
  );
  const near = scored
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_CANDIDATES)
    .map(({ control }) => control);
  return new Stop(
    `Nothing to ${verb} is called ${quote(targetOf(step))}${placeOf(step)}.`,
    near.filter(offer.isOffered),
  );
}
