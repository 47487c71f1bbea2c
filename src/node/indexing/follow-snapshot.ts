import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ConfigError } from "../../config/parse.ts";
import { messageOf } from "../../core/errors.ts";
import { plural } from "../../core/plural.ts";
import { META_FILE, type Snapshot, TEMPLATE_FILE } from "../../core/snapshot.ts";
import { DamagedFile } from "../../edge/checksums.ts";
import { readIndexedAt, snapshotMismatch } from "../../edge/ready-snapshot.ts";
import type { LiveSite } from "../live/live-site.ts";
import type { Log } from "../log.ts";
import { damagedFiles } from "./damage.ts";
import { openStoredSnapshot, readerOf } from "./snapshot-folder.ts";

/** Asked, not watched: network file systems and swapped symbolic links send no events. */
const CHECK_EVERY_MS = 2000;
/** A new snapshot is read whole, again and again while it is damaged. */
const REST_PER_CHECK = 5;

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
    site.indexedAt =
      (await readIndexedAt(snapshot.meta, readerOf(folder))) ?? statSync(join(folder, META_FILE)).mtime.toISOString();
    return snapshot;
  }
  const complaint = (error: unknown) => {
    const cause =
      error instanceof DamagedFile ? `${error.file} is damaged or missing. Copy it again` : messageOf(error);
    return `Cannot serve the snapshot in ${folder}: ${cause}.`;
  };

  async function check(): Promise<void> {
    const latest = await open();
    if (latest.meta.id === site.state().snapshot?.meta.id) return;
    const [damaged] = await damagedFiles(folder, latest.meta);
    if (damaged) throw new DamagedFile(damaged);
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
  site.watchForDamage(() => folder);
  const closed = new AbortController();
  site.once("close", () => closed.abort());
  async function follow(): Promise<void> {
    for (let tookMs = 0; ; ) {
      await sleep(Math.max(CHECK_EVERY_MS, tookMs * REST_PER_CHECK), undefined, { ref: false, signal: closed.signal });
      const startedAt = Date.now();
      await check().catch((error) => site.warnOnce(complaint(error), complaint(error)));
      tookMs = Date.now() - startedAt;
    }
  }
  follow().catch(() => {});
}
