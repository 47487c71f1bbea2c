// A run of steps, and what ends it early.
import type { ActionRules } from "../../core/action-rules.ts";
import { ToolError } from "../../core/errors.ts";
import type { PageContext } from "../../core/page-pack.ts";
import { type Expectation, MAX_STEPS, problemWithStep, type Step } from "../../core/steps.ts";
import type { Part } from "../tree/part.ts";

export type Context = PageContext<ActionRules>;

export interface RunStep extends Step {
  /** Its label is an owner's or an argument, and never an id. */
  isDeclared?: boolean;
  /** Its argument was left out. It keeps its place, so that steps are counted as in the config. */
  isSkipped?: boolean;
}

/** What a run of an owner's tool has besides its steps. */
export interface Declared {
  /** The tool's id. */
  tool: string;
  /** Equal for the same tool and input. */
  call: number;
  onlyReads: boolean;
  expect?: Expectation;
  /** Keeps these lines of the view. */
  query?: string;
  /** The steps that only their selector has found. */
  relabelled: number[];
}

/** It is stored as it stands when a step loads another page. It holds no text of a page, only hashes. */
export interface Run {
  steps: RunStep[];
  done: number;
  isAllowed: boolean;
  /** One control was named by `id`, which has errors and statuses of its own. */
  isSingle: boolean;
  declared?: Declared;
  /** The label of the last press that needed consent, if that was the last step taken. */
  pressed?: string;
  /** The amount due that the prompt showed. */
  shownAmount?: number;
  /** The messages that stood in forms before the last press. */
  hints?: number[];
  path: string;
  lines: number[];
}

export const newRun = (steps: RunStep[], more: Partial<Run>): Run => ({
  steps,
  done: 0,
  isAllowed: false,
  isSingle: false,
  path: location.pathname,
  lines: [],
  ...more,
});

/** Ends a run with `stopped`. */
export class Stop extends Error {
  readonly candidates: Part[];

  constructor(reason: string, candidates: Part[] = []) {
    super(reason);
    this.candidates = candidates;
  }
}

export const isBase64 = (text = ""): boolean => /^[\w+/=\s-]*$/.test(text);

/** Refuses an agent's whole list before any step is taken. */
export function checkedSteps(given: Record<string, unknown>[]): Step[] {
  const invalid = (problem: string) => new ToolError("invalid_input", `${problem}. Nothing was done.`);
  if (given.length === 0 || given.length > MAX_STEPS) throw invalid(`Give an id, or from 1 to ${MAX_STEPS} steps`);
  return given.map((raw, i) => {
    // Models send null or "" for what they leave out, and numbers and booleans for text.
    const isGiven = (name: string) => raw[name] !== "" || (name === "with" && !!raw.fill);
    const entries = Object.entries(raw).filter(([name, value]) => value !== null && isGiven(name));
    // A selector would let an agent test for text that it may not read.
    const problem =
      problemWithStep(Object.fromEntries(entries), ["role", "selector"]) ??
      (!isBase64(`${raw.base64}`) && "base64 is not valid");
    if (problem) throw invalid(`Step ${i + 1}: ${problem}`);
    return Object.fromEntries(
      entries.map(([name, value]) => [name, name === "append" ? `${value}` === "true" : `${value}`]),
    );
  });
}
