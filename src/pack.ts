// `toolfront/pack`: what a pack of one's own is written with.
import type { Pack } from "./core/pack.ts";

export { z } from "zod";
export { ToolError } from "./core/errors.ts";
export { inputOf, type JsonObject, type JsonSchema } from "./core/json.ts";
export type { ListedRow, Listing, OptionsEditor } from "./core/listing.ts";
export type { PackPlan, PackView, PlannedSite, Survey, SurveyedSite } from "./core/pack.ts";
export type { DiscoveredTool, DiscoveryContext, PageContext, PageHandler, Probe } from "./core/page-pack.ts";
export { parseJson, type Snapshot } from "./core/snapshot.ts";
export type { CallContext, Handlers, ToolSpec } from "./core/tool.ts";

/** A built-in pack's shape. Without `options`, the pack is only switched on or off. */
export type PackDefinition<Options = unknown, Settings = unknown, Summary = unknown, Finding = unknown> = Omit<
  Pack<Options, Settings, Summary, Finding>,
  "options"
> &
  Partial<Pick<Pack<Options>, "options">>;

/**
 * Gives a pack its types. The result is the default export of its `pack.js`.
 *
 * @example
 * export default definePack({ id: "tides", summary: "Tide times.", handlers, plan: () => ({ tools: [getTides] }) });
 */
export function definePack<Options, Settings, Summary, Finding>(
  pack: PackDefinition<Options, Settings, Summary, Finding>,
): PackDefinition<Options, Settings, Summary, Finding> {
  return pack;
}
