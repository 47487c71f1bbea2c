import type { JsonSchema } from "./json.ts";

export const TEXT: JsonSchema = { type: "string" };
export const COUNT: JsonSchema = { type: "integer" };
export const NEXT_CURSOR: JsonSchema = { type: "string", description: "Present when there is more; pass it as cursor" };

export const listOf = (items: JsonSchema): JsonSchema => ({ type: "array", items });

export function recordOf(required: Record<string, JsonSchema>, optional: Record<string, JsonSchema> = {}): JsonSchema {
  return { type: "object", properties: { ...required, ...optional }, required: Object.keys(required) };
}
