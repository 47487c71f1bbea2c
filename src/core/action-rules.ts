import type { ActingLimits } from "./pack.ts";

/** What the owner has said about pressing things in the page. It is public. */
export interface ActionRules extends Partial<Pick<ActingLimits, "hiddenForms" | "hiddenTools">> {
  list?: ActingLimits["controls"];
}
