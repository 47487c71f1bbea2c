// What an agent that knows only the host can read: cards (SEP-2127), catalogues (ARD, RFC 9727) and skills.
import { shorten } from "../../core/shorten.ts";
import type { SiteState } from "../host.ts";
import { CARD_SUFFIX, instructionsOf, mcpEndpoint, serverInfoOf } from "../mcp/address.ts";
import { serverTools } from "../server-tools.ts";
import { DOCUMENTS, type DocumentKind, SKILL_NAME } from "./addresses.ts";
import { skillOf } from "./skill.ts";

const CARD_TYPE = "application/mcp-server-card+json";
const MAX_CARD_TEXT = 100;

type Site = SiteState & { origin: string };
export interface Described {
  type: string;
  text: string;
}

const json = (value: unknown, type = "application/json"): Described => ({ type, text: JSON.stringify(value) });
/** An IPv6 address has characters that names may not. */
const hostOf = ({ origin }: Site) => new URL(origin).hostname.replace(/[^a-z\d.-]/gi, "-");
const titleOf = (site: Site) => shorten(site.snapshot?.meta.title || hostOf(site), MAX_CARD_TEXT - 1);

export function serverCard(site: Site): Described {
  return json(
    {
      $schema: "https://static.modelcontextprotocol.io/schemas/v1/server-card.schema.json",
      name: `${hostOf(site).split(".").reverse().join(".").slice(0, 180)}/toolfront`,
      version: serverInfoOf(site).version,
      title: titleOf(site),
      description: "Read-only tools for this site's public pages.",
      websiteUrl: site.origin + site.plan.base,
      remotes: [{ type: "streamable-http", url: mcpEndpoint(site) }],
    },
    CARD_TYPE,
  );
}

function olderCard(site: Site): Described {
  const endpoint = mcpEndpoint(site);
  return json({
    serverInfo: serverInfoOf(site),
    description: instructionsOf(site),
    endpoint,
    transport: { type: "streamable-http", endpoint },
    capabilities: { tools: { listChanged: false } },
    authentication: { required: false },
  });
}

function catalogOf(site: Site) {
  const [title, endpoint] = [titleOf(site), mcpEndpoint(site)];
  const entry = (name: string, type: string, url: string, description: string, tools: { name: string }[]) => ({
    identifier: `urn:air:${hostOf(site)}:${name}`,
    ...{ displayName: title, type, url, description },
    capabilities: tools.map((tool) => tool.name),
    representativeQueries: [`What does ${title} offer?`, `Find information on ${hostOf(site)}`],
  });
  const skill = site.origin + site.plan.base + DOCUMENTS.skill;
  const entries = [
    endpoint && entry("toolfront", CARD_TYPE, endpoint + CARD_SUFFIX, instructionsOf(site), serverTools(site.plan)),
    entry(SKILL_NAME, "application/agent-skills+md", skill, skillOf(site).description, site.plan.tools),
  ];
  return entries.filter(Boolean);
}

function apiCatalog(site: Site): Described {
  const [home, endpoint] = [site.origin + site.plan.base, mcpEndpoint(site)];
  const linkset = [
    { anchor: home + DOCUMENTS.apiCatalog, item: [{ href: endpoint }] },
    {
      anchor: endpoint,
      "service-desc": [{ href: endpoint + CARD_SUFFIX, type: CARD_TYPE }],
      "service-doc": [{ href: home + DOCUMENTS.skill, type: "text/markdown" }],
      status: [{ href: `${site.origin}${site.plan.prefix}health`, type: "application/json" }],
    },
  ];
  return json({ linkset }, 'application/linkset+json; profile="https://www.rfc-editor.org/info/rfc9727"');
}

async function skills(site: Site): Promise<Described> {
  const { description, text } = skillOf(site);
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text)));
  const digest = `sha256:${Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("")}`;
  return json({
    $schema: "https://schemas.agentskills.io/discovery/0.2.0/schema.json",
    skills: [{ name: SKILL_NAME, type: "skill-md", description, url: site.plan.base + DOCUMENTS.skill, digest }],
  });
}

export const DESCRIBE: Record<DocumentKind, (site: Site) => Described | Promise<Described>> = {
  catalog: (site) => json({ entries: catalogOf(site) }),
  olderCatalog: (site) => json({ specVersion: "1.0", entries: catalogOf(site) }, "application/ai-catalog+json"),
  apiCatalog,
  skills,
  skill: (site) => ({ type: "text/markdown; charset=utf-8", text: skillOf(site).text }),
  olderCard,
};
