import { z } from "zod";
import type { Pack } from "../../core/pack.ts";

export const c2pa: Pack = {
  id: "c2pa",
  summary: "Offers no tools yet.",
  options: z.strictObject({}),
  plan: () => ({ tools: [] }),
};
