// A recording as the owner edits it, and the tool that it becomes.
import type { JsonObject, JsonSchema } from "../../core/json.ts";
import { decodePath } from "../../core/paths.ts";
import type { RecordedStep } from "../../core/recording.ts";
import type { Step } from "../../core/steps.ts";
import { asTemplate } from "../../core/templates.ts";

/** A recorded text that is either kept as it is, or given by the agent. */
export interface Slot {
  /** A key of the step, or the place of a part of its address. */
  key: "with" | "in" | "press" | number;
  value: string;
  isArgument: boolean;
  /** It has no value to keep. */
  isWithheld?: boolean;
  name: string;
  title: string;
  isRequired: boolean;
  schema: JsonSchema;
  /** Whether the field's choices go into the config. */
  listsChoices: boolean;
}

export interface DraftStep extends RecordedStep {
  slots: Slot[];
}

export interface Draft {
  name: string;
  title: string;
  /** Until the owner writes one, it follows the title and the arguments. */
  description?: string;
  effect: "read" | "write";
  steps: DraftStep[];
  /** These three hold recorded values where an argument goes. */
  expectText: string;
  expectUrl: string;
  query: string;
}

/** Joined again, they are the address. */
export const piecesOf = (address: string): string[] => address.split(/([/?&=#])/);
export const valueOfPiece = (piece: string): string => decodePath(piece.replaceAll("+", " "));
export const argumentsOf = ({ steps }: Draft): Slot[] =>
  steps.flatMap(({ slots }) => slots.filter(({ isArgument }) => isArgument));

/** Puts `{name}` where an argument's recorded value stands as words of its own. */
function withArguments(text: string, slots: Slot[]): string {
  const named = slots
    .filter(({ value, schema }) => value.trim() && schema.type !== "boolean")
    .sort((a, b) => b.value.length - a.value.length);
  if (named.length === 0) return asTemplate(text);
  const values = named.map(({ value }) => value.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const pieces = text.split(RegExp(`(?<![A-Za-z\\d])(${values.join("|")})(?![A-Za-z\\d])`));
  return pieces
    .map((piece, i) => (i % 2 ? `{${named.find(({ value }) => value === piece)?.name}}` : asTemplate(piece)))
    .join("");
}

export function stepOf({ step, slots }: DraftStep, draft: Draft): Step {
  const textFor = (key: Slot["key"], recorded: string) => {
    const slot = slots.find((other) => other.key === key);
    if (slot) return slot.isArgument ? `{${slot.name}}` : asTemplate(typeof key === "number" ? recorded : slot.value);
    // A button may quote what was typed, as in `Create "Pets"`.
    const quoted = argumentsOf(draft).filter(({ value }) =>
      ['"', "“", "«"].some((mark) => recorded.includes(mark + value)),
    );
    return withArguments(recorded, quoted);
  };
  if (step.open)
    return {
      open: piecesOf(step.open)
        .map((piece, i) => textFor(i, piece))
        .join(""),
    };
  const made: Step = { ...step };
  for (const key of ["press", "in", "with"] as const) if (step[key] !== undefined) made[key] = textFor(key, step[key]);
  for (const key of ["fill", "attach"] as const) if (step[key]) made[key] = asTemplate(step[key]);
  const file = step.attach && slots.find(({ key }) => key === "with")?.name;
  if (file) Object.assign(made, { name: `{${file}_name}`, base64: `{${file}}` });
  const isNamedByArgument = !!step.press && made.press !== asTemplate(step.press);
  return JSON.parse(JSON.stringify({ ...made, selector: isNamedByArgument ? undefined : step.selector }));
}

function schemaOf({ title, schema, listsChoices }: Slot): JsonSchema {
  const unlisted = schema.type === "array" ? { type: "array", items: { type: "string" } } : { type: schema.type };
  return { title, ...(listsChoices || !hasChoices(schema) ? schema : unlisted) } as JsonSchema;
}

/** A long list is told by examples, which are the page's words too. */
export const choicesOf = (schema: JsonSchema): string[] | undefined =>
  (schema.enum as string[] | undefined) ??
  (`${schema.description}`.startsWith("One of ")
    ? [`${schema.description}`]
    : schema.items
      ? choicesOf(schema.items as JsonSchema)
      : undefined);
const hasChoices = (schema: JsonSchema) => !!choicesOf(schema);

const firstOfEachName = (slots: Slot[]) =>
  slots.filter((slot, i) => slots.findIndex(({ name }) => name === slot.name) === i);

export function descriptionOf(draft: Draft): string {
  const titles = firstOfEachName(argumentsOf(draft))
    .map(({ title }) => title)
    .join(", ");
  const returns = draft.effect === "read" ? " Returns what the page then shows." : "";
  return draft.description ?? `${draft.title}${titles && ` (${titles})`}.${returns}`;
}

export function toolOf(draft: Draft): JsonObject & { inputSchema?: JsonSchema } {
  const { title, effect, steps, expectText, expectUrl, query } = draft;
  const given = argumentsOf(draft);
  const declared = steps.flatMap(({ step, slots }) =>
    slots
      .filter(({ isArgument }) => isArgument)
      .flatMap((slot): Slot[] =>
        step.attach && slot.key === "with"
          ? [{ ...slot, name: `${slot.name}_name`, schema: { type: "string", description: "The file's name" } }, slot]
          : [slot],
      ),
  );
  const firsts = firstOfEachName(declared);
  const required = [...new Set(declared.flatMap(({ name, isRequired }) => (isRequired ? name : [])))];
  const inputSchema = {
    properties: Object.fromEntries(firsts.map((slot) => [slot.name, schemaOf(slot)])),
    ...(required.length > 0 && { required }),
  };
  const expect = {
    ...(expectText.trim() && { text: withArguments(expectText.trim(), given) }),
    ...(expectUrl.trim() && { url: expectUrl.trim() }),
  };
  return JSON.parse(
    JSON.stringify({
      title: title.trim() || undefined,
      description: descriptionOf(draft).trim(),
      effect,
      inputSchema: firsts.length > 0 ? inputSchema : undefined,
      steps: steps.map((step) => stepOf(step, draft)),
      expect: Object.keys(expect).length > 0 ? expect : undefined,
      query: query.trim() ? withArguments(query.trim(), given) : undefined,
    }),
  );
}

/** What was typed in a step goes with it, also from the signs of success. */
export function withoutStep(draft: Draft, removed: DraftStep): Draft {
  const cleared = (text: string) => (removed.slots.some(({ value }) => value && text.includes(value)) ? "" : text);
  return {
    ...draft,
    steps: draft.steps.filter((step) => step !== removed),
    expectText: cleared(draft.expectText),
    query: cleared(draft.query),
  };
}
