// Anyone can send a beacon, so the names and paths that are counted come from the site, never from the sender.
import { isPackOn } from "../../config/derived.ts";
import { packsOf } from "../../config/packs.ts";
import type { CallReport } from "../../core/usage.ts";
import { findStoredPage } from "../../site/stored-pages.ts";
import type { SiteState, Visit } from "../host.ts";
import { packView } from "../pack-view.ts";

/** The name to count a call under. Tools that the crawl could not see share one name for their pack. */
export async function knownTool(state: SiteState, { tool, pack }: CallReport): Promise<string | undefined> {
  const { tools, config } = state.plan;
  if (tools.some((planned) => planned.id === tool && planned.pack === pack)) return tool;
  const owner = packsOf(config).find(({ id }) => id === pack);
  if (!owner?.discoverable || !isPackOn(config, pack)) return undefined;
  const isKnown =
    Object.hasOwn(config.tools, tool) || (await owner.discoverable(packView(state, owner))).includes(tool);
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
