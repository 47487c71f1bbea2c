// The one prompt for a run: the object, the changes from old to new, the steps to come, and any amount.
import type { Question } from "../../core/page-pack.ts";
import { shorten } from "../../core/shorten.ts";
import { type Step, targetOf, verbOf } from "../../core/steps.ts";
import { PER_COPY } from "../../text/forms/form.ts";
import { addressOf, submits } from "../actions/controls.ts";
import { labelOfId, type Offer } from "../actions/offer.ts";
import { amountDue, MONEY } from "../actions/paying.ts";
import { pointTo } from "../actions/point.ts";
import { isSecret, valueIn } from "../actions/view.ts";
import { attributeOf, matches } from "../forms/elements.ts";
import { asText } from "../forms/values.ts";
import { change, enteredValues } from "../gate/entries.ts";
import { type Doubt, shownAddress, unsavedWarning } from "../load.ts";
import { QUESTIONS } from "../questions.ts";
import { aboutText, contextOf } from "../tree/context.ts";
import { isTicked, nameOf, statesOf } from "../tree/names.ts";
import { isDialog, lineOf, type Part, partsUnder, textOf } from "../tree/part.ts";
import { partOf } from "../tree/screen.ts";
import { inPageLanguage } from "../ui.ts";
import { visit } from "../visit.ts";
import { locate } from "./locate.ts";

type Row = [label: string, value: string];

const MAX_HIDDEN_CHARS = 80;
const MAX_PLACE_CHARS = 50;
const MAX_OBJECT_CHARS = 100;
/** An amount within this much text around a control is about it. */
const NEARBY_CHARS = 300;
/** Where nothing was changed, this many of the form's values say what it is about. */
const MAX_UNCHANGED = 8;
/** What frameworks send along for their own use. */
const PLUMBING = /referer|^(next|redirect_to|back_url|utf8|_method|commit)$|lock_version/i;

export const labelOf = (part: Part): string => (part.use ? nameOf(part) : textOf(part, MAX_OBJECT_CHARS));

/** The fields that go with a press: its form's if it is that form's button, else those of its row or dialog. */
function fieldsWith(part: Part, { limits, controls }: Offer): Part[] {
  const form = limits.formOf(part.element);
  const isFormButton = !!form && (submits(part.element) || form.buttons.includes(part.element) || part.use === "field");
  const holder =
    part.use === "tick"
      ? undefined
      : lineOf(part).find((at) => isDialog(at) || /^(row|listitem|article)$/.test(at.role));
  const own = new Set(form?.controls.map(({ element }) => element));
  const around = isFormButton ? controls.filter(({ element }) => own.has(element)) : holder ? partsUnder(holder) : [];
  return around.filter((other) => (other.use === "field" || other.use === "tick") && !isSecret(other));
}

function hiddenValues({ element }: Part, { limits }: Offer, shown: Part[]): Row[] {
  const form = limits.formOf(element);
  const isSent = (part: Element) => !matches(part, ":disabled,:is([type=checkbox i],[type=radio i]):not(:checked)");
  return (form && (submits(element) || form.buttons.includes(element)) ? form.controls : []).flatMap(
    ({ element: part, type }): Row[] => {
      const [name, value] = [attributeOf(part, "name"), `${Reflect.get(part, "value") ?? ""}`];
      const isOwn =
        shown.some((field) => field.element === part) || /^(submit|image|button|reset|password)$/.test(type);
      return name && value && !isOwn && isSent(part) && !PER_COPY.test(name) ? [[name, value]] : [];
    },
  );
}

/** What the visitor has typed into the fields that go with a press. */
export const typedWith = (part: Part, offer: Offer): Row[] =>
  fieldsWith(part, offer)
    .filter(({ element }) => visit.typed.has(element as HTMLElement))
    .map((field) => [nameOf(field), change(Reflect.get(field.element, "defaultValue") ?? "", valueIn(field))]);

function destinationOf({ element }: Part): string | undefined {
  const action =
    submits(element) &&
    URL.parse(
      attributeOf(element, "formaction") ?? attributeOf((element as HTMLButtonElement).form as Element, "action") ?? "",
      element.baseURI,
    );
  const url = action || addressOf(element);
  return url ? shownAddress(url) : undefined;
}

const nearby = (part: Part) =>
  lineOf(part).findLast((at) => at === part || (!!at.parent && textOf(at, NEARBY_CHARS).length <= NEARBY_CHARS)) ??
  part;
const amountsIn = (part: Part | undefined) => (part ? [...new Set(textOf(part, NEARBY_CHARS).match(MONEY))] : []);

/** A toolbar's button acts on the rows that are selected. */
function objectOf(part: Part, { parts }: Offer): string {
  const { text } = contextOf(part);
  const isSelected = (row: Part) =>
    statesOf(row).includes("selected") || partsUnder(row).some((at) => at.use === "tick" && isTicked(at) === true);
  const isOwnRow = lineOf(part).some((at) => at.role === "row" || at.role === "article" || isDialog(at));
  const selected = isOwnRow ? [] : parts.filter((row) => row.role === "row" && isSelected(row));
  return [text, ...selected.map((row) => aboutText(row, MAX_OBJECT_CHARS))].filter(Boolean).join("\n");
}

async function rowFor(step: Step, offer: Offer, known?: Part): Promise<Row> {
  const words = inPageLanguage(QUESTIONS);
  const verb = verbOf(step);
  if (verb === "open" || verb === "key") return [verb === "open" ? words.open : words.press, targetOf(step)];
  const found = known ?? (await locate(step, offer).catch(() => undefined));
  // Which row a later fill means is known only when it is reached.
  const part =
    known || verb !== "fill" || step.in || found?.use === "field" || found?.use === "tick" ? found : undefined;
  const isField = part?.use === "field" || part?.use === "tick";
  const name = part && (isField || verb === "press") ? labelOf(part) : targetOf(step);
  const place = step.in && part ? shorten(contextOf(part).text, MAX_PLACE_CHARS) || step.in : step.in;
  const label = [name, place && ` · ${place}`, !part && ` (${words.notYet})`].filter(Boolean).join("");
  if (verb === "press") return [words.press, label];
  if (verb === "attach") return [label, step.name ?? ""];
  const old = step.replace ?? (!part || step.append || isSecret(part) ? "" : isField ? valueIn(part) : labelOf(part));
  const value =
    /^(true|false)$/.test(step.with ?? "") && part?.use === "tick" ? asText(step.with === "true") : (step.with ?? "");
  return [label, step.append ? `+ ${value}` : change(old, value)];
}

const pressedBy = ({ press }: Step) => press && (labelOfId(press) ?? press);
const titleOf = (labels: (string | undefined)[]) => shorten(labels.filter(Boolean).join(" → "), MAX_OBJECT_CHARS);

/** For steps that start with an address. */
export async function questionAboutOpening(steps: Step[], offer: Offer, doubt?: Doubt): Promise<Question> {
  const words = inPageLanguage(QUESTIONS);
  const values = enteredValues();
  for (const step of steps) values.push(await rowFor(step, { ...offer, parts: [], controls: [] }));
  return {
    title: titleOf(steps.map(pressedBy)) || words.open,
    description: `${doubt ? words[doubt] : ""} ${unsavedWarning()}`.trim(),
    values,
  };
}

/** `steps` start with the one that acts on `part`, or with `isNext` follow it. `opener` opened its menu. `isCurrent` tells whether all that the question rests on still holds. */
export async function questionAbout(
  part: Part,
  steps: Step[],
  offer: Offer,
  { isNext = false, opener = "" } = {},
): Promise<Question & { isCurrent(): boolean }> {
  const words = inPageLanguage(QUESTIONS);
  const [first = {}] = isNext ? [] : steps;
  const fields = fieldsWith(part, offer);
  const planned: Row[] = [];
  for (const step of steps.length > 1 || !first.press ? steps : [])
    planned.push(await rowFor(step, offer, step === first ? part : undefined));
  const state = part.use === "tick" && first.press ? isTicked(part) === true : undefined;
  const ticked: Row[] =
    state === undefined ? [] : [[nameOf(part), `${asText(state)} → ${asText(!state || part.role.endsWith("radio"))}`]];
  const entered = enteredValues();
  const changed = [
    ...entered,
    ...typedWith(part, offer).filter(([label]) => !entered.some(([other]) => other === label)),
    ...ticked,
  ];
  const hasChanges = changed.length > 0 || steps.some((step) => step.fill);
  const isFilled = (field: Part) => (field.use === "tick" ? isTicked(field) === true : valueIn(field) !== "");
  const others = [
    ...fields.filter(isFilled).map((field): Row => [nameOf(field), valueIn(field)]),
    ...hiddenValues(part, offer, fields)
      .filter(([name]) => !PLUMBING.test(name))
      .map(([name, value]): Row => [name, shorten(value, MAX_HIDDEN_CHARS)]),
  ];
  const object = objectOf(part, offer);
  const [holder, { source }] = [nearby(part), contextOf(part)];
  const amounts = [
    ...amountsIn(holder).filter((amount) => !`${object} ${labelOf(part)}`.includes(amount)),
    offer.limits.amountDue,
  ];
  const amountRows = amounts
    .filter((amount, i) => amount && !amounts.slice(i + 1).some((later) => later.includes(amount)))
    .map((amount): Row => [words.amount, amount]);

  function fingerprint(): string {
    const [now, around] = [partOf(part.element), source && partOf(source.element)];
    const attributes = ["value", "name", "data-id", "data-url"].map((name) => attributeOf(part.element, name));
    const values = [fields.map((field) => valueIn(field)), hiddenValues(part, offer, fields), destinationOf(part)];
    return JSON.stringify([
      part.element.isConnected,
      now && textOf(now, NEARBY_CHARS),
      attributeOf(part.element, "aria-label"),
      around && aboutText(around, NEARBY_CHARS, part.element),
      amountsIn(partOf(holder.element)),
      amounts.at(-1) && amountDue(document),
      attributes,
      values,
    ]);
  }
  const place = pointTo(part.element);
  const asked = fingerprint();
  return {
    kind: steps.length === 1 && first.press ? "press" : undefined,
    title:
      titleOf([opener, ...steps.map((step) => (step === first && step.press ? labelOf(part) : pressedBy(step)))]) ||
      planned[0]?.[0] ||
      labelOf(part),
    quote: object,
    description: part.use === "link" ? unsavedWarning() : "",
    values: [...changed, ...planned, ...(hasChanges ? [] : others.slice(0, MAX_UNCHANGED)), ...amountRows],
    sendsTo: first.press ? destinationOf(part) : undefined,
    place,
    isCurrent: () => fingerprint() === asked,
  };
}
