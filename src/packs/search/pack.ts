import { z } from "zod";
import type { Pack } from "../../core/pack.ts";

export const search: Pack = {
  id: "search",
  summary: "Offers no tools yet.",
  options: z.strictObject({}),
  plan: () => ({ tools: [] }),
};
