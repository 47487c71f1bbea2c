// What a plugin must look like. It is JavaScript that no compiler has checked.
import { z } from "zod";
import { pathPatterns, toolName } from "../../core/config-fields.ts";
import type { PackPlan } from "../../core/pack.ts";
import type { PackDefinition } from "../../pack.ts";

const aFunction = z.custom((value) => typeof value === "function", "Give a function");

const definition = z.looseObject(
  {
    // It becomes a config key, a folder of the snapshot and a part of file names.
    id: z.string().regex(/^[a-z][a-z\d-]{0,63}$/, 'Use lower-case letters, digits and hyphens, as in "tides"'),
    summary: z.string(),
    options: z
      .custom(
        (schema) => schema instanceof z.ZodObject && schema.safeParse({}).success,
        "Give a Zod 4 object schema that accepts {}",
      )
      .optional(),
    plan: aFunction,
    handlers: z.record(z.string(), aFunction).optional(),
    survey: z.looseObject({ page: aFunction.optional(), finish: aFunction }).optional(),
  },
  "Export the pack as the default: export default definePack({ … })",
);

const plan = z.looseObject({
  tools: z.array(
    z.looseObject({
      name: toolName,
      description: z.string().min(1),
      inputSchema: z.looseObject({ type: z.literal("object") }),
      effect: z.enum(["read", "page", "write"]),
      runs: z.enum(["anywhere", "page"]),
      paths: pathPatterns.optional(),
    }),
  ),
  settings: z.custom(isJson, "Give a value that JSON can hold").optional(),
});

function isJson(value: unknown): boolean {
  try {
    return JSON.stringify(value) !== undefined;
  } catch {
    return false;
  }
}

function check(schema: z.ZodType, value: unknown, root: string[]): void {
  const [first] = schema.safeParse(value).error?.issues ?? [];
  const key = first && z.core.toDotPath([...root, ...first.path]);
  if (first) throw new Error(key ? `${key}: ${first.message}` : first.message);
}

export function checkDefinition(exported: unknown): asserts exported is PackDefinition {
  check(definition, exported, []);
}

export function checkPlan(planned: unknown): asserts planned is PackPlan<unknown> {
  check(plan, planned, ["plan"]);
}
