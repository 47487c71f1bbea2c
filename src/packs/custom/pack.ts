import { z } from "zod";
import type { Pack } from "../../core/pack.ts";

export const custom: Pack = {
  id: "custom",
  summary: "Offers no tools yet.",
  options: z.strictObject({}),
  plan: () => ({ tools: [] }),
};
