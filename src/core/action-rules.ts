import type { ActingLimits } from "./pack.ts";

/** What the owner has said about pressing things in the page. It is public. */
export interface ActionRules extends Partial<Pick<ActingLimits, "hiddenForms" | "hiddenTools">> {
  list?: ActingLimits["controls"];
}

export const rulesOf = ({ controls, hiddenForms, hiddenTools }: ActingLimits): ActionRules => ({
  ...(controls.length > 0 && { list: controls }),
  ...(hiddenForms.length > 0 && { hiddenForms }),
  ...(hiddenTools.length > 0 && { hiddenTools }),
});
