import { z } from "zod";
import type { Pack } from "../../core/pack.ts";

export const page: Pack = {
  id: "page",
  summary: "Offers no tools yet.",
  options: z.strictObject({}),
  plan: () => ({ tools: [] }),
};
