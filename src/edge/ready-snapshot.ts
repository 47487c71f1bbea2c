import type { SnapshotMeta } from "../core/snapshot.ts";
import type { ContentSummary } from "../site/stored-pages.ts";
import type { Plan } from "./plan.ts";

/** Where `index` puts a plan's `binaries`, for hosts that have no copy of the package's files. */
export const BINARIES_FOLDER = "binaries";

/** Why a snapshot that was made elsewhere may not be served under this plan. */
export function snapshotMismatch(meta: SnapshotMeta, { base, config }: Plan): string | undefined {
  const indexedBase = (meta.packs.content as ContentSummary).base;
  if (indexedBase !== base)
    return `it is of a site under ${indexedBase}, not ${base}. Run \`toolfront index\` with the same "site"`;
  // llms-full.txt and the facts are made once, so they would still hold what has been excluded since.
  if (JSON.stringify(meta.exclude) !== JSON.stringify(config.exclude))
    return 'it was made with another "exclude". Run `toolfront index` again with this config';
  return undefined;
}
