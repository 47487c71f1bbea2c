import type { ActionRules } from "../../core/action-rules.ts";
import type { ToolSpec } from "../../core/tool.ts";

export interface CustomSettings extends ActionRules {
  hasSteps?: boolean;
  /** By tool: the selector of the element that it needs. */
  needs: Record<string, string>;
  /** Tools whose schema their module holds, so that only the page can complete them. */
  fromModules: (Omit<ToolSpec, "inputSchema"> & { data: string })[];
}
