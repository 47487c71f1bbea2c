import { isPackChosen, packOptions } from "../../config/derived.ts";
import { actingLimits, ownerAnswers, packsOf } from "../../config/packs.ts";
import { ConfigError } from "../../config/parse.ts";
import { isObject } from "../../core/json.ts";
import { TOOL_NAME } from "../../core/tool.ts";
import type { SiteState } from "../../edge/host.ts";
import type { Change } from "./api-types.ts";
import { applyChange } from "./changes.ts";
import { refuseFixedArea } from "./closed-areas.ts";
import type { AdminContext } from "./context.ts";
import { listingsOf, type PackListing } from "./found.ts";
import { partToPin } from "./pack-switches.ts";
import { existingPage } from "./read-page.ts";
import { listPageTools, listTools } from "./state.ts";

/** A plan refuses two tools of one name, but does not know those that a page discovers. */
async function refuseTakenName(state: SiteState, listings: PackListing[], id: string, name: string, advice: string) {
  if (!TOOL_NAME.test(name))
    throw new ConfigError("A name has only letters, digits, dots, hyphens and underscores, up to 128.");
  const [tools, overrides] = [listTools(state), state.plan.config.tools];
  const ids = [
    ...[...tools, ...(await listPageTools(state, tools))].map((tool) => tool.id),
    ...listings.flatMap(({ rows }) => rows.flatMap(({ tool }) => tool ?? [])),
    ...Object.keys(overrides).filter((other) => overrides[other]?.name),
  ];
  if (ids.some((other) => other !== id && !overrides[other]?.hidden && (overrides[other]?.name ?? other) === name))
    throw new ConfigError(`Another tool is already named "${name}". ${advice}`);
}

/** A pack's tools give way to any other of their name, and would be missing with their switch on. */
function refuseLostTools({ plan: { config }, snapshot }: SiteState, id: string): void {
  const pack = packsOf(config).find((candidate) => candidate.id === id);
  const site = {
    snapshot: snapshot?.meta,
    summary: snapshot?.meta.packs[id],
    limits: { ...actingLimits(config, id), mayAct: true },
  };
  const renamed = Object.entries(config.tools);
  for (const { name } of pack?.yieldsNames ? pack.plan(packOptions(config, pack), site).tools : []) {
    const [other] = renamed.find(([key, override]) => key !== name && override.name === name) ?? [];
    const { hidden, name: ownName } = config.tools[name] ?? {};
    if (other && !hidden && !ownName)
      throw new ConfigError(
        `This pack has a tool "${name}", and you gave that name to ${other}. Rename that one first.`,
      );
  }
}

/** Refuses what would not do as the owner means, and gives the changes that do. */
async function checked(context: AdminContext, given: Change, listings: PackListing[]): Promise<Change[]> {
  const state = context.site.state();
  const { config } = state.plan;
  switch (given.set) {
    case "toolText":
      await refuseTakenName(state, listings, given.id, given.name || given.id, "Choose another name.");
      return [given];
    case "customTool":
      await refuseTakenName(state, listings, given.replaces ? given.id : "", given.id, "Choose another name.");
      return [given];
    case "tool": {
      const name = config.tools[given.id]?.name ?? given.id;
      if (given.on) await refuseTakenName(state, listings, given.id, name, "Rename one of the two first.");
      return [given];
    }
    case "pack": {
      if (
        given.option &&
        !packsOf(config).some(({ id, acting }) => id === given.id && isObject(acting) && acting.option === given.option)
      )
        throw new ConfigError(`The ${given.id} pack has no such switch.`);
      if (given.on) refuseLostTools(state, given.id);
      const part = !given.option && partToPin(config, given.id);
      return part ? [{ ...given, ...part }, given] : [given];
    }
    case "area":
      refuseFixedArea(context.site, given.id);
      return [given];
    case "answer": {
      const isKnown = !given.path || ownerAnswers(config).some(({ source }) => source === given.path);
      return [isKnown ? given : { ...given, path: await existingPage(context, given.path) }];
    }
    default:
      return [given];
  }
}

export async function saveChange(context: AdminContext, revision: string, given: Change): Promise<void> {
  const { site, config } = context;
  const listings = "id" in given && given.set !== "pack" && given.set !== "area" ? await listingsOf(site.state()) : [];
  const changes = await checked(context, given, listings);
  const packs = packsOf(site.config).filter(({ id }) => isPackChosen(site.config, id));
  config.edit(revision, (original) =>
    changes.reduce((text, change) => applyChange(text, change, listings, packs), original),
  );
}
