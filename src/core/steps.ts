// The steps of a job, as an agent gives them or an owner declares them.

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
  /** Of a declared step: what its control has to be, and how to find it where its label finds nothing. */
  role?: string;
  selector?: string;
}

/** What success looks like. */
export interface Expectation {
  text?: string;
  /** A path pattern. */
  url?: string;
}

export const KEYS = ["Enter", "Tab", "Escape", "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"] as const;
export const MAX_STEPS = 50;
const FINDING = ["in", "role", "selector"];
const ARGUMENTS = {
  open: [],
  press: FINDING,
  fill: [...FINDING, "with", "replace", "append"],
  key: [],
  attach: [...FINDING, "name", "base64"],
} satisfies Record<string, string[]>;
const NEEDED: Record<string, string[]> = { fill: ["with"], attach: ["name", "base64"] };

export type Verb = keyof typeof ARGUMENTS;
export const verbOf = (step: Step): Verb => (Object.keys(ARGUMENTS) as Verb[]).find((verb) => verb in step) ?? "press";
export const targetOf = (step: Step): string => step[verbOf(step)] ?? "";

/** `refused` are keys that this step's author may not use. */
export function problemWithStep(step: Record<string, unknown>, refused: string[] = []): string | undefined {
  const verbs = Object.keys(ARGUMENTS).filter((verb) => verb in step);
  if (verbs.length !== 1) return `give one of ${Object.keys(ARGUMENTS).join(", ")}`;
  const verb = verbOf(step);
  const allowed = [verb, ...ARGUMENTS[verb]].filter((name) => !refused.includes(name));
  const unknown = Object.keys(step).find((name) => !allowed.includes(name));
  if (unknown)
    return `${JSON.stringify(unknown.slice(0, 40))} does not go with ${verb}, which takes ${allowed.join(", ")}`;
  const missing = [verb, ...(NEEDED[verb] ?? [])].find(
    (name) => step[name] === undefined || (name === verb && step[name] === ""),
  );
  if (missing) return `${missing} needs a value`;
  if (Object.values(step).some((value) => typeof value === "object")) return "its values must be text";
  return verb === "key" && !KEYS.some((key) => key === step.key) ? `the keys are ${KEYS.join(", ")}` : undefined;
}

/** The data of an owner's tool. */
export interface PlannedSteps {
  steps: Step[];
  expect?: Expectation;
  query?: string;
}
