import { ToolError } from "../../core/errors.ts";
import { shorten } from "../../core/shorten.ts";
import { isRespelling } from "../../text/forms/respelling.ts";
import { dispatch } from "../press.ts";
import { quote } from "./choices.ts";
import { beyondTools, browserComplaint, complaintsAbout, type FieldNote, pageComplaint } from "./complaints.ts";
import { builtIn } from "./elements.ts";
import { echoesOf, isBackAtStart } from "./moved.ts";
import { type LiveForm, readLiveForm } from "./read.ts";
import { holdsSecret } from "./rules.ts";
import { nextTask, sleep } from "./timing.ts";
import {
  type LiveField,
  needsOperating,
  pageLabels,
  pageValue,
  parseValue,
  readValue,
  type Value,
  writeValue,
} from "./values.ts";

/** How long the page gets to take values back, validate them, or try to submit. */
const REACTION_MS = 250;
const MAX_QUOTED_CHARS = 100;

export interface Report {
  filled: string[];
  invalid: FieldNote[];
  /** Fields that no tool can fill. */
  leftToVisitor?: string[];
  /** What fields hold that the page respelled, as a phone mask does. */
  reformatted?: Record<string, string>;
  /** Fields that held other text. */
  overwritten?: string[];
  /** Fields whose value the page took, and shows elsewhere. */
  moved?: string[];
}

export interface FillOptions {
  signal: AbortSignal;
  /** Values to put back into fields that the call leaves out. */
  restored?: Map<string, Value>;
  /** A CustomEvent of this name carries the values, and the page fills the form itself. */
  event?: string;
  /** Hears of each of the call's values just before it goes into its field. */
  onChange?(field: LiveField, value: Value): void;
  /** Once it is true, no further field is touched. */
  isOver?(): boolean;
}

const isSame = (a: Value, b: Value) => JSON.stringify(a) === JSON.stringify(b);

/** The form as it is now, which may not be as it was when its tool was listed. */
export function currentForm(element: Element): LiveForm {
  const form = builtIn(element, "isConnected") ? readLiveForm(element) : undefined;
  if (form && form.fields.length > 0 && !holdsSecret(form)) return form;
  throw new ToolError("unavailable", "This form has left the page, or can no longer be filled. List the tools again.");
}

/**
 * Puts the values into the form and reads them back. Returns the report,
 * the keys of the fields that did not take their value, and the form as it ended.
 */
export async function fill(
  element: Element,
  values: Map<string, unknown>,
  { signal, restored, event, onChange, isOver }: FillOptions,
) {
  let form = currentForm(element);
  const controls = new Map(form.fields.map(({ key, control }) => [key, control]));
  // A field with no name or label may be called by what it shows, which filling changes.
  const fieldOf = (key: string) =>
    form.fields.find((field) => field.key === key) ?? form.fields.find(({ control }) => control === controls.get(key));
  const unworkable = new Set<string>();
  const before = new Map(form.fields.map((field) => [field.key, readValue(field)]));
  const wanted = new Map<string, Value>();
  const problems = new Map<string, string>();
  const echoes = new Map<string, number>();

  /** Each change may redraw the form, or change the choices of the next field. */
  async function redrawn(): Promise<void> {
    await nextTask();
    signal.throwIfAborted();
    if (builtIn(form.element, "isConnected")) form = readLiveForm(form.element);
  }

  async function work(key: string, field: LiveField, value: Value): Promise<void> {
    const outcome = await (await import("./widgets/operate.ts")).operate(field, value);
    await redrawn();
    const worked = fieldOf(key);
    if (outcome === true) {
      // A menu or a calendar spells the value in its own way, unless it lists its choices both before and after.
      if (worked && !(field.choices && worked.choices) && worked.widget !== "editor")
        wanted.set(key, readValue(worked));
      return;
    }
    wanted.delete(key);
    if (outcome) problems.set(key, outcome);
    else unworkable.add(key);
  }

  async function write(key: string, value: Value): Promise<void> {
    const widget = fieldOf(key);
    if (widget && needsOperating(widget))
      return isSame(readValue(widget), value) ? undefined : work(key, widget, value);
    const clicked = new Set<string>();
    for (
      let field = fieldOf(key), goesOn = true;
      field && goesOn && !isSame(readValue(field), value);
      field = fieldOf(key)
    ) {
      goesOn = writeValue(field, value, clicked);
      await redrawn();
    }
  }

  async function enter(keys: string[]): Promise<void> {
    const detail: [string, unknown][] = [];
    for (const key of keys) {
      if (isOver?.()) break;
      const field = fieldOf(key);
      const parsed = field ? parseValue(field, values.get(key)) : { problem: "The page has removed this field." };
      if ("problem" in parsed) problems.set(key, parsed.problem);
      else {
        problems.delete(key);
        wanted.set(key, parsed.value);
        if (field && !isSame(readValue(field), parsed.value)) {
          echoes.set(key, echoesOf(form, field, parsed.value));
          onChange?.(field, parsed.value);
        }
        if (event && field) detail.push([key, pageValue(field, parsed.value)]);
        else await write(key, parsed.value);
      }
    }
    if (event && detail.length > 0) {
      const carrier = new CustomEvent(event, {
        detail: Object.fromEntries(detail),
        bubbles: true,
        composed: true,
      });
      dispatch(form.element, carrier);
    }
    await sleep(REACTION_MS, signal);
    await redrawn();
  }

  for (const [key, value] of restored ?? []) if (!values.has(key)) await write(key, value);
  wanted.clear();
  const keys = form.fields.map(({ key }) => key).filter((key) => values.has(key));
  await enter(keys);
  // A list of cities may arrive only after the country is chosen.
  const late = keys.filter((key) => {
    const field = problems.has(key) && fieldOf(key);
    return field && !needsOperating(field) && "value" in parseValue(field, values.get(key));
  });
  if (late.length > 0) await enter(late);

  const report: Report = { filled: [], invalid: [] };
  for (const [key, value] of wanted) {
    const field = fieldOf(key);
    const held = field && readValue(field);
    const earlier = before.get(key);
    const isRespelled = typeof held === "string" && isRespelling(`${value}`, held);
    if (held === undefined || !field?.control.isConnected) problems.set(key, "The page has removed this field.");
    else if (isSame(held, value) || isRespelled) {
      report.filled.push(key);
      const isRenamed = needsOperating(field) && !field.choices && `${held}` !== `${values.get(key)}`;
      if (!isSame(held, value) || isRenamed)
        report.reformatted = { ...report.reformatted, [key]: shorten(`${held}`, MAX_QUOTED_CHARS) };
      const isText = /^(text|textarea|email|tel|url)$/.test(field.type) && field.widget !== "menu";
      if (isText && earlier && !`${value}`.startsWith(`${earlier}`.trimEnd()))
        report.overwritten = [...(report.overwritten ?? []), key];
    } else if (isBackAtStart(field) && echoesOf(form, field, value) > (echoes.get(key) ?? Infinity)) {
      report.filled.push(key);
      report.moved = [...(report.moved ?? []), key];
    } else problems.set(key, `The page refused this value. The field holds ${quote(pageLabels(field, held))}.`);
  }
  const refused = [...problems.keys(), ...unworkable];
  const complaints = complaintsAbout(form, (field, around) => browserComplaint(field) ?? pageComplaint(field, around));
  for (const { field, message } of complaints) if (!refused.includes(field)) problems.set(field, message);
  const left = [...unworkable, ...beyondTools(form)];
  if (left.length > 0) report.leftToVisitor = left;
  report.invalid = [...problems].map(([field, message]) => ({ field, message }));
  return { report, refused, before, form };
}
