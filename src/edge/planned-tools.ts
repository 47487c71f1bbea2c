// From what each pack plans to the tools that agents see: the owner's overrides, and who gets a name.
import { ConfigError } from "../config/parse.ts";
import { resolveMentions } from "../core/mentions.ts";
import type { Pack, PackPlan } from "../core/pack.ts";
import { applyOverride, type PlannedTool, type ToolOverride } from "../core/tool.ts";

export type PlannedPack = PackPlan<unknown> & Pick<Pack, "id" | "yieldsNames">;
type Overrides = Record<string, ToolOverride>;

export function plannedTools(packs: PlannedPack[], overrides: Overrides): PlannedTool[] {
  const toolsOf = ({ id, tools }: PlannedPack) =>
    tools.flatMap((spec) => applyOverride(spec, id, overrides[spec.name]) ?? []);
  const firm = packs.filter(({ yieldsNames }) => !yieldsNames);
  const firmTools = firm.flatMap(toolsOf);
  const isTaken = ({ id, name }: PlannedTool) =>
    firmTools.some((other) => other.name === name || other.id === id) ||
    firm.some(({ reserves }) => reserves?.(id) || reserves?.(name)) ||
    Object.entries(overrides).some(([other, override]) => other !== id && override.name === name);

  const tools = packs
    .flatMap((pack) => toolsOf(pack).filter((tool) => !(pack.yieldsNames && isTaken(tool))))
    .map((tool, _, all) => ({ ...tool, description: resolveMentions(tool.description, all) }));
  refuseNameClash(tools);
  return tools;
}

/** The overrides that the page needs. One for a name that a pack yields may be meant for a discovered tool. */
export function discoveredOverrides(packs: PlannedPack[], overrides: Overrides): Overrides {
  const applied = packs.flatMap(({ yieldsNames, tools }) => (yieldsNames ? [] : tools.map(({ name }) => name)));
  return Object.fromEntries(Object.entries(overrides).filter(([name]) => !applied.includes(name)));
}

function refuseNameClash(tools: PlannedTool[]): void {
  for (const tool of tools) {
    // Tools for different pages may share a name, but a server finds its own by name alone.
    const mayShare = (other: PlannedTool) => other.paths && tool.paths && tool.runs === "page";
    const other = tools.find((other) => other !== tool && other.name === tool.name && !mayShare(other));
    if (other) {
      const renamed = [tool, other].find(({ id, name }) => id !== name) ?? tool;
      throw new ConfigError(`tools.${renamed.id}: two tools are named "${tool.name}". Rename or hide one of them.`);
    }
  }
}
