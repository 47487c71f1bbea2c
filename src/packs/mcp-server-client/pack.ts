import { z } from "zod";
import type { Pack } from "../../core/pack.ts";

export const mcpServerClient: Pack = {
  id: "mcp-server-client",
  summary: "Offers no tools yet.",
  options: z.strictObject({}),
  plan: () => ({ tools: [] }),
};
