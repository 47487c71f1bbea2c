import { z } from "zod";
import type { Pack } from "../../core/pack.ts";

export const content: Pack = {
  id: "content",
  summary: "Offers no tools yet.",
  options: z.strictObject({}),
  plan: () => ({ tools: [] }),
};
