import type { CallToolResult } from "@modelcontextprotocol/server";
import { isFailure } from "../../core/errors.ts";
import { isObject, type JsonSchema } from "../../core/json.ts";

const FAILURE: JsonSchema = {
  type: "object",
  description: "Present when the call failed",
  properties: { code: { type: "string" }, message: { type: "string" } },
};

/** A tool's plain result, as text and as `structuredContent`, which must be an object for 2025 clients. */
export function toCallToolResult(value: unknown): CallToolResult {
  return {
    content: [{ type: "text", text: typeof value === "string" ? value : JSON.stringify(value) }],
    structuredContent: isObject(value) ? value : { result: value },
    ...(isFailure(value) && { isError: true }),
  };
}

/** Clients check a failure's `structuredContent` against the output schema too. */
export function admittingFailure({ required, ...schema }: JsonSchema): JsonSchema {
  return {
    ...schema,
    properties: { error: FAILURE, isError: { type: "boolean" }, ...schema.properties },
    ...(required && { anyOf: [{ required }, { required: ["error"] }] }),
  };
}
