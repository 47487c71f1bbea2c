// What the packs list for the owner.
import { packsOf } from "../../config/packs.ts";
import type { ListedRow, Listing } from "../../core/listing.ts";
import type { SiteState } from "../../edge/host.ts";
import { packView } from "../../edge/pack-view.ts";
import type { Found, ShownRow } from "./api-types.ts";

export type PackListing = Listing & { pack: string };

export async function listingsOf(state: SiteState): Promise<PackListing[]> {
  const ofPacks = packsOf(state.plan.config).map(async (pack) => {
    const listings = (await pack.listings?.(packView(state, pack))) ?? [];
    return listings.map((listing) => ({ ...listing, pack: pack.id }));
  });
  return (await Promise.all(ofPacks)).flat();
}

export function shownListings(listings: PackListing[]): Found {
  return listings.map((listing) => ({ ...listing, rows: listing.rows.map(shownRow) }));
}

function shownRow({ edits = {}, ...row }: ListedRow): ShownRow {
  return { ...row, can: { show: !!edits.show, rename: !!edits.rename, remove: !!edits.remove } };
}
