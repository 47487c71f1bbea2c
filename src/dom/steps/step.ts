// The steps of a job, as an agent gives them.
import type { ActionRules } from "../../core/action-rules.ts";
import { ToolError } from "../../core/errors.ts";
import type { PageContext } from "../../core/page-pack.ts";
import type { Part } from "../tree/part.ts";

export type Context = PageContext<ActionRules>;

export interface Step {
  open?: string;
  press?: string;
  fill?: string;
  key?: string;
  attach?: string;
  /** Words of the row, card, section or dialog. */
  in?: string;
  with?: string;
  replace?: string;
  append?: boolean;
  name?: string;
  base64?: string;
}

/** It is stored as it stands when a step loads another page. It holds no text of a page, only hashes. */
export interface Run {
  steps: Step[];
  done: number;
  isAllowed: boolean;
  /** One control was named by `id`, which has errors and statuses of its own. */
  isSingle: boolean;
  /** The label of the last press that needed consent, if that was the last step taken. */
  pressed?: string;
  /** The amount due that the prompt showed. */
  shownAmount?: number;
  path: string;
  lines: number[];
}

/** Ends a run with `stopped`. */
export class Stop extends Error {
  readonly candidates: Part[];

  constructor(reason: string, candidates: Part[] = []) {
    super(reason);
    this.candidates = candidates;
  }
}

export const KEYS = ["Enter", "Tab", "Escape", "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"] as const;
const ARGUMENTS = {
  open: [],
  press: ["in"],
  fill: ["in", "with", "replace", "append"],
  key: [],
  attach: ["in", "name", "base64"],
} satisfies Record<string, string[]>;
const NEEDED: Record<string, string[]> = { fill: ["with"], attach: ["name", "base64"] };
const MAX_STEPS = 50;

export type Verb = keyof typeof ARGUMENTS;
export const verbOf = (step: Step): Verb => (Object.keys(ARGUMENTS) as Verb[]).find((verb) => verb in step) ?? "press";
export const targetOf = (step: Step): string => step[verbOf(step)] ?? "";

function problemWith(step: Record<string, unknown>): string | undefined {
  const verbs = Object.keys(ARGUMENTS).filter((verb) => verb in step);
  if (verbs.length !== 1) return `give one of ${Object.keys(ARGUMENTS).join(", ")}`;
  const verb = verbOf(step);
  const allowed: string[] = [verb, ...ARGUMENTS[verb]];
  const unknown = Object.keys(step).find((name) => !allowed.includes(name));
  if (unknown)
    return `${JSON.stringify(unknown.slice(0, 40))} does not go with ${verb}, which takes ${allowed.join(", ")}`;
  const missing = [verb, ...(NEEDED[verb] ?? [])].find((name) => step[name] === undefined);
  if (missing) return `${missing} needs a value`;
  if (Object.values(step).some((value) => typeof value === "object")) return "its values must be text";
  if (verb === "key" && !KEYS.some((key) => key === step.key)) return `the keys are ${KEYS.join(", ")}`;
  return verb === "attach" && !/^[\w+/=\s-]*$/.test(`${step.base64}`) ? "base64 is not valid" : undefined;
}

/** Refuses the whole list before any step is taken. */
export function checkedSteps(given: Record<string, unknown>[]): Step[] {
  const invalid = (problem: string) => new ToolError("invalid_input", `${problem}. Nothing was done.`);
  if (given.length === 0 || given.length > MAX_STEPS) throw invalid(`Give an id, or from 1 to ${MAX_STEPS} steps`);
  return given.map((raw, i) => {
    // Models send null or "" for what they leave out, and numbers and booleans for text.
    const isGiven = (name: string) => raw[name] !== "" || (name === "with" && !!raw.fill);
    const entries = Object.entries(raw).filter(([name, value]) => value !== null && isGiven(name));
    const problem = problemWith(Object.fromEntries(entries));
    if (problem) throw invalid(`Step ${i + 1}: ${problem}`);
    return Object.fromEntries(
      entries.map(([name, value]) => [name, name === "append" ? `${value}` === "true" : `${value}`]),
    );
  });
}
