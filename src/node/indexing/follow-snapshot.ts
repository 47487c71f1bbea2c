import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { ConfigError } from "../../config/parse.ts";
import { messageOf } from "../../core/errors.ts";
import { plural } from "../../core/plural.ts";
import { META_FILE, type Snapshot, TEMPLATE_FILE } from "../../core/snapshot.ts";
import { snapshotMismatch } from "../../edge/ready-snapshot.ts";
import type { LiveSite } from "../live/live-site.ts";
import type { Log } from "../log.ts";
import { openStoredSnapshot } from "./store.ts";

/** Asked, not watched: network file systems and swapped symbolic links send no events. */
const CHECK_EVERY_MS = 2000;

export const holdsSnapshot = (folder: string): boolean => existsSync(join(folder, META_FILE));

/** Serves what `toolfront index` wrote to a folder, and each later snapshot there, until the site closes. Only reads. */
export async function followSnapshot(site: LiveSite, folder: string, log: Log): Promise<void> {
  async function open(): Promise<Snapshot> {
    const snapshot = await openStoredSnapshot(folder);
    if (!snapshot) throw new Error(`it has no ${META_FILE}. Make one with \`toolfront index <site> --out ${folder}\``);
    if (!existsSync(join(folder, snapshot.meta.id, TEMPLATE_FILE)))
      throw new Error(`the files of ${snapshot.meta.id} are missing. Copy ${META_FILE} last`);
    const mismatch = snapshotMismatch(snapshot.meta, site.state().plan);
    if (mismatch) throw new Error(mismatch);
    site.indexedAt = statSync(join(folder, META_FILE)).mtime.toISOString();
    return snapshot;
  }
  const complaint = (error: unknown) => `Cannot serve the snapshot in ${folder}: ${messageOf(error)}.`;

  async function check(): Promise<void> {
    const latest = await open();
    if (latest.meta.id === site.state().snapshot?.meta.id) return;
    site.setSnapshot(latest);
    if (site.state().snapshot === latest)
      log.info(`Now serving snapshot ${latest.meta.id}, with ${plural(latest.meta.pageCount, "page")}.`);
  }

  site.setSnapshot(
    await open().catch((error) => {
      throw new ConfigError(complaint(error));
    }),
  );
  site.on("change", () => {
    const { snapshot, plan } = site.state();
    if (snapshot && snapshotMismatch(snapshot.meta, plan)) site.setSnapshot(undefined);
  });
  const timer = setInterval(
    () => check().catch((error) => site.warnOnce(complaint(error), complaint(error))),
    CHECK_EVERY_MS,
  ).unref();
  site.once("close", () => clearInterval(timer));
}
