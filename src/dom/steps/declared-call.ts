// Runs an owner's steps with an agent's arguments, which stay text wherever they land.

import { expectationFor, fillAddress, fillText, plainInput } from "../../core/arguments.ts";
import { ToolError } from "../../core/errors.ts";
import { hash32 } from "../../core/hash.ts";
import type { JsonObject } from "../../core/json.ts";
import { type PlannedSteps, type Step, targetOf } from "../../core/steps.ts";
import { placeholdersIn } from "../../core/templates.ts";
import { questionFor } from "../../core/write-question.ts";
import { enteredValues } from "../gate/entries.ts";
import { repeatedCallsOutcome, startRun } from "./arrival.ts";
import { type Context, isBase64, newRun, type RunStep } from "./step.ts";

export { noteArrival } from "./arrival.ts";

const TEXTS = ["press", "fill", "attach", "in", "with", "replace", "name", "base64"] as const;

function addressFor(template: string, input: JsonObject, { access, origin }: Context): string {
  const isClosed = (given: JsonObject) => {
    const url = new URL(origin + fillAddress(template, given).address);
    return access.isExcluded(url) || access.mayWrite(url);
  };
  if (isClosed(input) && !isClosed(plainInput(placeholdersIn(template))))
    throw new ToolError("not_allowed", "These arguments lead to an address that is closed to tools. Nothing was done.");
  return fillAddress(template, input).address;
}

function stepFor(step: Step, input: JsonObject, context: Context): RunStep {
  if (step.open) return { open: addressFor(step.open, input, context) };
  const isLeftOut = (template = "") =>
    placeholdersIn(template).length > 0 && placeholdersIn(template).every((name) => input[name] === undefined);
  if ([targetOf(step), step.with, step.base64].some(isLeftOut)) return { isSkipped: true };
  const filled: RunStep = { ...step, isDeclared: true };
  for (const key of TEXTS) {
    const template = step[key];
    if (template === undefined) continue;
    filled[key] = fillText(template, input);
    const isNaming = key !== "with" && key !== "base64";
    // With no words, the step would mean any row.
    const problem =
      (isNaming && key !== "replace" && !filled[key].trim() && "cannot be empty") ||
      (key === "base64" && !isBase64(filled[key]) && "is not base64");
    if (problem)
      throw new ToolError("invalid_input", `${placeholdersIn(template).join(", ")} ${problem}. Nothing was done.`);
  }
  return filled;
}

/** A file is shown by its name. */
function shownInput(input: JsonObject, steps: Step[]): JsonObject {
  const contents = steps.flatMap(({ base64 = "" }) => placeholdersIn(base64));
  return Object.fromEntries(Object.entries(input).filter(([name]) => !contents.includes(name)));
}

export async function callSteps(input: JsonObject, context: Context) {
  const { steps, expect, query } = context.data as PlannedSteps;
  const { tool } = context;
  const call = hash32(JSON.stringify([tool.id, Object.entries(input).sort()]));
  const earlier = await repeatedCallsOutcome(call, context);
  if (earlier) return earlier;

  const onlyReads = tool.effect !== "write";
  const declared = {
    tool: tool.id,
    call,
    onlyReads,
    expect: expect && expectationFor(expect, input),
    query: query && fillText(query, input),
    relabelled: [],
  };
  const run = newRun(
    steps.map((step) => stepFor(step, input, context)),
    { declared },
  );
  return startRun(run, context, async (asking) => {
    if (onlyReads) return;
    const question = questionFor(tool, shownInput(input, steps));
    // The steps would also send what the agent has filled in before.
    await asking.beforeRun({ ...question, values: [...(question.values ?? []), ...enteredValues()] });
  });
}
