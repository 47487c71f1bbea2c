import { mcpOptions } from "../../config/mcp.ts";
import type { Plan } from "../plan.ts";

const CARD = ".well-known/mcp/server-card.json";

/** The endpoint's path, where one is served. */
export function mcpPath({ config, manifest, prefix }: Plan): string | undefined {
  return config.enabled && manifest.server && mcpOptions(config.mcp).enabled ? `${prefix}mcp` : undefined;
}

export function mcpEndpoint({ plan, origin }: { plan: Plan; origin: string }): string | undefined {
  const path = mcpPath(plan);
  return path && origin + path;
}

/** Clients look at the root, but a site under a base path may own nothing above it. */
export function isCardPath(plan: Plan, pathname: string): boolean {
  return pathname.endsWith(CARD) && ["/", plan.base].includes(pathname.slice(0, -CARD.length)) && !!mcpPath(plan);
}
