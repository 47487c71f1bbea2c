import { mcpPath } from "../mcp/address.ts";
import type { Plan } from "../plan.ts";

export const SKILL_NAME = "site-tools";

/** From the site's base. */
export const DOCUMENTS = {
  catalog: ".well-known/ard.json",
  olderCatalog: ".well-known/ai-catalog.json",
  apiCatalog: ".well-known/api-catalog",
  skills: ".well-known/agent-skills/index.json",
  skill: `.well-known/agent-skills/${SKILL_NAME}/SKILL.md`,
  olderCard: ".well-known/mcp/server-card.json",
};

export type DocumentKind = keyof typeof DOCUMENTS;

const RELATIONS: Partial<Record<DocumentKind, string>> = {
  catalog: "ard",
  olderCatalog: "ai-catalog",
  apiCatalog: "api-catalog",
  skills: "agent-skills",
};

export function documentsOf(plan: Plan): DocumentKind[] {
  const { enabled, discovery } = plan.config;
  const hasEndpoint = !!mcpPath(plan);
  // A catalogue's addresses are absolute, and only a server learns its own from the request.
  const knowsOrigin = plan.manifest.server || !!plan.config.site;
  const offers = enabled && discovery;
  const served: Record<DocumentKind, boolean> = {
    catalog: offers && knowsOrigin,
    olderCatalog: offers && knowsOrigin,
    apiCatalog: offers && hasEndpoint,
    skills: offers,
    skill: offers,
    olderCard: hasEndpoint,
  };
  return (Object.keys(served) as DocumentKind[]).filter((kind) => served[kind]);
}

/** Clients look at the root, but a site under a base path may own nothing above it. */
export function documentAt(plan: Plan, pathname: string): DocumentKind | undefined {
  if (!pathname.includes("/.well-known/")) return undefined;
  return documentsOf(plan).find((kind) => ["/", plan.base].some((folder) => pathname === folder + DOCUMENTS[kind]));
}

/** For the home page's Link header. */
export function discoveryLinks(plan: Plan): string[] {
  return documentsOf(plan).flatMap((kind) =>
    RELATIONS[kind] ? `<${plan.base}${DOCUMENTS[kind]}>; rel="${RELATIONS[kind]}"` : [],
  );
}
