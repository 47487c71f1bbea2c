import { z } from "zod";
import type { Pack } from "../../core/pack.ts";

export const forms: Pack = {
  id: "forms",
  summary: "Offers no tools yet.",
  options: z.strictObject({}),
  plan: () => ({ tools: [] }),
};
