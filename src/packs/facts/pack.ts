import { z } from "zod";
import type { Pack } from "../../core/pack.ts";

export const facts: Pack = {
  id: "facts",
  summary: "Offers no tools yet.",
  options: z.strictObject({}),
  plan: () => ({ tools: [] }),
};
