// Compiled, never run.
import type { ToolHandler, ToolInput } from "toolfront/tool";

const inputSchema = {
  properties: {
    seats: { type: "integer" },
    plan: { enum: ["basic", "team"], default: "basic" },
    extras: { type: "array", items: { type: "string" } },
  },
  required: ["seats"],
} as const;

export const handler: ToolHandler<typeof inputSchema> = (input, { signal }) => {
  input satisfies { seats: number; plan: "basic" | "team"; extras?: string[] };
  // @ts-expect-error A number is no string.
  input.seats satisfies string;
  // @ts-expect-error It may be absent.
  input.extras.length;
  // @ts-expect-error The schema has no such argument.
  input.seat;
  return signal.aborted;
};

export const given: ToolInput<typeof inputSchema> = { seats: 2, plan: "team" };
