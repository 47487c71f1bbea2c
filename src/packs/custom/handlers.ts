import type { Handlers } from "../../core/tool.ts";

export const handlers: Handlers = {
  data: (_, { data }) => (data as { value: unknown }).value,
};
