// Learns once for each crawl whether the site has a server, so that no page view has to ask.

import type { SurveyedSite } from "../../core/pack.ts";
import { oncePerCrawl } from "../../core/site-memory.ts";
import { parseJson, type Snapshot } from "../../core/snapshot.ts";
import { type FoundServer, findServer, toolNames } from "../../site/mcp/find-server.ts";
import type { ClientSettings } from "./settings.ts";

export interface ServerSummary extends Partial<FoundServer> {
  /** The first of its tools' names. */
  tools?: string[];
}

const TOOLS_FILE = "tools.json";
const MAX_SUMMARY_TOOLS = 200;

export async function surveyServer(site: SurveyedSite<unknown>, { url }: ClientSettings): Promise<ServerSummary> {
  const { found, tools = [] } = await oncePerCrawl(site, `server ${url}`, async () => {
    const found = await findServer(site, url ? [url] : [`${site.base}mcp`, "/mcp"]);
    return { found, tools: found && (await toolNames(site, found)) };
  });
  if (!found) return {};
  site.write(TOOLS_FILE, JSON.stringify(tools));
  return { ...found, tools: tools.slice(0, MAX_SUMMARY_TOOLS) };
}

export async function surveyedTools(snapshot: Snapshot | undefined): Promise<string[]> {
  return (await snapshot?.load(`mcp-server-client/${TOOLS_FILE}`, parseJson<string[]>)) ?? [];
}
