import { isPackChosen } from "../../config/derived.ts";
import { packsOf } from "../../config/packs.ts";
import { ConfigError } from "../../config/parse.ts";
import { TOOL_NAME } from "../../core/tool.ts";
import type { Change } from "./api-types.ts";
import { applyChange } from "./changes.ts";
import type { AdminContext } from "./context.ts";
import { listingsOf, type PackListing } from "./found.ts";
import { pageAddress } from "./read-page.ts";
import { consoleState } from "./state.ts";

/** A plan refuses two tools of one name, but does not know those that a page discovers. */
async function refuseTakenName(
  context: AdminContext,
  listings: PackListing[],
  id: string,
  name: string,
): Promise<void> {
  if (!TOOL_NAME.test(name))
    throw new ConfigError("A name has only letters, digits, dots, hyphens and underscores, up to 128.");
  const { tools, pageTools, overrides } = await consoleState(context);
  const ids = [
    ...[...tools, ...pageTools].map((tool) => tool.id),
    ...listings.flatMap(({ rows }) => rows.flatMap(({ tool }) => tool ?? [])),
  ];
  if (ids.some((other) => other !== id && !overrides[other]?.hidden && (overrides[other]?.name ?? other) === name))
    throw new ConfigError(`Another tool is already named "${name}". Choose another name.`);
}

export async function saveChange(context: AdminContext, revision: string, given: Change): Promise<void> {
  const { site, config } = context;
  const listings = "id" in given && given.set !== "pack" ? await listingsOf(site.state()) : [];
  if (given.set === "toolText") await refuseTakenName(context, listings, given.id, given.name || given.id);
  const page = given.set === "answer" && given.path && pageAddress(context, given.path);
  const change = page ? { ...given, path: page.href.slice(page.origin.length) } : given;
  const packs = packsOf(site.config).filter(({ id }) => isPackChosen(site.config, id));
  config.edit(revision, (text) => applyChange(text, change, listings, packs));
}
