// `toolfront/tool`: types for the ES module behind a custom tool. There is nothing to import at run time.
import type { FromSchema, JSONSchema } from "json-schema-to-ts";

export type InputSchema = Exclude<JSONSchema, boolean>;

/** The arguments that a schema describes. As at run time, defaults are filled in and unknown names refused. */
export type ToolInput<Schema extends InputSchema> = FromSchema<
  Extract<Schema & Omit<{ type: "object"; additionalProperties: false }, keyof Schema>, JSONSchema>
>;

export interface ToolContext {
  /** Aborts when the agent cancels the call. */
  signal: AbortSignal;
}

/**
 * A module's default export. It runs in the visitor's page, once the input has passed the schema.
 * Return JSON, or `{error: {code, message}}`.
 *
 * @example
 * export const inputSchema = {
 *   type: "object",
 *   properties: { seats: { type: "integer" } },
 *   required: ["seats"],
 * } as const;
 *
 * const quote: ToolHandler<typeof inputSchema> = ({ seats }) => ({ total: seats * 12 });
 * export default quote;
 */
export type ToolHandler<Schema extends InputSchema = { type: "object" }> = (
  input: ToolInput<Schema>,
  context: ToolContext,
) => unknown;
