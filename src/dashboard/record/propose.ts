// From a recording to a first draft: the arguments, a name, a description and what success looks like.
import type { RecordedStep, Recording } from "../../core/recording.ts";
import { WITHHELD } from "../../core/recording.ts";
import { type Draft, type DraftStep, piecesOf, type Slot, valueOfPiece } from "./draft.ts";

const MAX_NAME_CHARS = 40;
const MIN_SIGN_LETTERS = 4;
const TEXT = { type: "string" } as const;

const slug = (words: string) =>
  words
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replace(/[^a-z\d]+/g, "_")
    .slice(0, MAX_NAME_CHARS)
    .replace(/^_|_$/g, "");

const slot = (key: Slot["key"], value: string, title: string, more: Partial<Slot>): Slot => ({
  ...{ key, value, title: title.replace(/[\s:*.…]+$/, "") || title, name: slug(title), schema: TEXT },
  ...{ isArgument: false, isRequired: true, listsChoices: true, ...more },
});

function slotsOfAddress(address: string): Slot[] {
  const pieces = piecesOf(address);
  return pieces.flatMap((piece, i) => {
    const isValue =
      i % 2 === 0 && piece !== "" && /^[/=]$/.test(pieces[i - 1] ?? "") && !/\.(php|aspx?|jsp)$/.test(piece);
    const isWithheld = piece === WITHHELD;
    // A number is one record's.
    const isArgument = isWithheld || (/^\d+$/.test(piece) && pieces[i - 1] === "/");
    const title =
      pieces[i - 1] === "="
        ? (pieces[i - 2] ?? "")
        : isArgument
          ? `${pieces[i - 2]?.replace(/s$/, "")} id`.trim()
          : "name";
    return isValue
      ? slot(i, isWithheld ? "" : valueOfPiece(piece), valueOfPiece(title), { isArgument, isWithheld })
      : [];
  });
}

function slotsOf({ step, pick, rows, schema, isWithheld }: RecordedStep): Slot[] {
  if (step.open) return slotsOfAddress(step.open);
  const row = {
    isArgument: true,
    schema: {
      ...TEXT,
      description: pick === "in" ? "Words that only its row of the list has" : "Its name, as the list shows it",
    },
  };
  const file = { isArgument: true, isWithheld: true, schema: { ...TEXT, description: "The file, in base64" } };
  return [
    step.press &&
      (pick === "press" || step.role !== "button") &&
      slot("press", step.press, rows ?? "Item", pick === "press" ? row : {}),
    step.in && slot("in", step.in, rows ?? "Item", pick === "in" ? row : {}),
    step.fill && schema && slot("with", step.with ?? "", step.fill, { isArgument: true, isWithheld, schema }),
    step.attach && slot("with", "", step.attach, file),
  ].flatMap((found) => found || []);
}

/** The same text twice is one argument. Two others never share a name. */
function nameApart(slots: Slot[]): void {
  const named: Slot[] = [];
  for (const one of slots.toSorted((a, b) => Number(b.isArgument) - Number(a.isArgument))) {
    const twin = named.find(
      ({ value, isArgument, key }) =>
        isArgument && value && value === one.value && (key !== "with" || one.key !== "with"),
    );
    const stem = one.name || "value";
    for (let n = 2; !twin && (!one.name || named.some(({ name, isArgument }) => isArgument && name === one.name)); n++)
      one.name = named.some(({ name }) => name === stem) ? `${stem}_${n}` : stem;
    if (twin && one.isArgument) Object.assign(one, { name: twin.name, title: twin.title });
    named.push(one);
  }
}

/** Numbers and times differ from one call to the next, so the longest part without one stands for a message. */
function steadyPartOf(message: string, values: string[]): string {
  const marked = values.reduce((text, value, i) => text.replaceAll(value, String.fromCharCode(0xe000 + i)), message);
  const [longest = ""] = marked.split(/\S*\d\S*/).sort((a, b) => b.length - a.length);
  return values.reduce((text, value, i) => text.replaceAll(String.fromCharCode(0xe000 + i), value), longest).trim();
}

/** The likeliest first. */
export function signsOfSuccess({ selection, messages, echoes, labels, steps }: Recording): string[] {
  const typed = steps.flatMap(({ step }) => (step.with && step.with.length > 1 ? step.with : []));
  const said = messages
    .map((message) => steadyPartOf(message, typed))
    .filter((text) => text.length >= MIN_SIGN_LETTERS);
  return [...new Set([selection, ...said, ...echoes.toSorted((a, b) => a.length - b.length), ...labels])].filter(
    Boolean,
  );
}

/** Only where the last step led to another path. A part that names one record stands for any. */
function patternOf([from, to]: Recording["paths"], values: string[]): string {
  const words = values.flatMap((value) => slug(value).split("_")).filter(Boolean);
  const isOwn = (part: string) =>
    /[\d%…]/.test(part) ||
    slug(part)
      .split("_")
      .some((word) => words.includes(word));
  const pattern = to.replace(/[^/]+/g, (part) => (isOwn(part) ? "*" : part));
  return from === to || /^[/*]*$/.test(pattern) ? "" : pattern;
}

function titleOf(steps: DraftStep[], onlyReads: boolean): string {
  const isFixed = (key: Slot["key"]) => (step: DraftStep) =>
    !step.slots.some((one) => one.key === key && one.isArgument);
  const pressed = steps.filter(isFixed("press")).flatMap(({ step }) => step.press?.replace(/\s*\d+$/, "") ?? []);
  const [opened] = steps;
  const parts =
    opened?.slots.filter(
      ({ key, isArgument, value }) =>
        !isArgument && /^[\p{L} _-]+$/u.test(value) && piecesOf(opened.step.open ?? "")[Number(key) - 1] === "/",
    ) ?? [];
  const place = parts.findLast(({ value }) => !/^(new|edit|create|index)$/.test(value))?.value ?? "page";
  const field = steps.findLast(({ step }) => step.fill)?.step.fill;
  if (onlyReads) return `${field ? "Find in" : "View"} ${place}`;
  const verb = pressed.at(-1);
  if (!verb) return `Set ${field ?? place}`;
  return verb.includes(" ") ? verb : `${verb} ${place.replace(/s$/, "")}`;
}

export function propose(recording: Recording): Draft {
  const steps = recording.steps.map((recorded) => ({ ...recorded, slots: slotsOf(recorded) }));
  const slots = steps.flatMap((step) => step.slots);
  nameApart(slots);
  const given = slots.filter(({ isArgument }) => isArgument);
  const onlyReads = !steps.some(({ mayWrite }) => mayWrite);
  const title = titleOf(steps, onlyReads);
  return {
    name: slug(title) || "do_job",
    title,
    effect: onlyReads ? "read" : "write",
    steps,
    expectText: onlyReads ? "" : (signsOfSuccess(recording)[0] ?? ""),
    expectUrl: onlyReads
      ? ""
      : patternOf(
          recording.paths,
          given.map(({ value }) => value),
        ),
    query: onlyReads ? recording.selection : "",
  };
}
