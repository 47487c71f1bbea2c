// Anyone can send a beacon, so the names and paths that are counted come from the site, never from the sender.
import { isPackOn, packOptions } from "../../config/derived.ts";
import { parseJson } from "../../core/snapshot.ts";
import type { CallReport } from "../../core/usage.ts";
import { custom } from "../../packs/custom/pack.ts";
import { forms } from "../../packs/forms/pack.ts";
import { surveyedForms } from "../../packs/forms/survey.ts";
import { findStoredPage } from "../../site/stored-pages.ts";
import type { SiteState, Visit } from "../host.ts";

/** The packs whose tools only the page discovers, and the names that the config or the crawl gives them. */
const DISCOVERERS = new Map<string, (state: SiteState) => Promise<string[] | undefined>>([
  ["custom", async ({ plan }) => Object.keys(packOptions(plan.config, custom).tools)],
  ["forms", formTools],
  ["mcp-server-client", async ({ snapshot }) => snapshot?.load("mcp-server-client/tools.json", parseJson<string[]>)],
]);

async function formTools({ plan, snapshot }: SiteState): Promise<string[]> {
  const surveyed = snapshot ? await surveyedForms(snapshot, plan.access) : [];
  return [...surveyed, ...(packOptions(plan.config, forms).list ?? [])].flatMap(({ name }) => name ?? []);
}

/** The name to count a call under. Tools that the crawl could not see share one name for their pack. */
export async function knownTool(state: SiteState, { tool, pack }: CallReport): Promise<string | undefined> {
  const { tools, config } = state.plan;
  if (tools.some((planned) => planned.id === tool && planned.pack === pack)) return tool;
  const surveyed = DISCOVERERS.get(pack);
  if (!surveyed || !isPackOn(config, pack)) return undefined;
  const isKnown = Object.hasOwn(config.tools, tool) || (await surveyed(state))?.includes(tool);
  return isKnown ? tool : `${pack} (other)`;
}

/** The page's path as the index publishes it. Any other address may be personal, and gives "". */
export async function knownPath({ snapshot, origin, request }: Visit, pathname: string): Promise<string> {
  if (!snapshot) return "";
  const bare = new URL(origin + pathname);
  // A beacon holds no query, but some sites tell their pages apart by nothing else.
  const referrer = request.headers.get("referer") ?? "";
  const full = URL.canParse(referrer) ? new URL(referrer) : bare;
  const exact = full.search && full.pathname === bare.pathname ? await findStoredPage(snapshot, full) : undefined;
  return (exact ?? (await findStoredPage(snapshot, bare)))?.path ?? "";
}
