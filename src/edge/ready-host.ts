import { meaningOf } from "../config/derived.ts";
import type { Config } from "../config/schema.ts";
import { messageOf } from "../core/errors.ts";
import { endpointOf } from "../site/meaning/endpoint.ts";
import { noteDamage, openCheckedSnapshot } from "./checksums.ts";
import { type EdgeHost, oncePerTopic, type SiteState } from "./host.ts";
import { plan } from "./plan.ts";
import { BINARIES_FOLDER, readIndexedAt, snapshotMismatch } from "./ready-snapshot.ts";
import { sharedBody } from "./responses.ts";

export interface Deployment extends Pick<EdgeHost, "decode" | "servesStoredTwins"> {
  /** Reads a file that `toolfront index` wrote. */
  read(path: string): Promise<Uint8Array | undefined>;
  env(): Record<string, unknown>;
  /** What the owner should run where there is no snapshot. */
  command: string;
  base?: string;
}

/** The view of a site whose snapshot changes only with a deploy, which starts new instances. */
export function createReadyHost(config: Config, { read, env, command, base, ...platform }: Deployment): EdgeHost {
  const hosting = { server: true, base };
  const unindexed: SiteState = { plan: plan(config, undefined, hosting) };
  const warnOnce = oncePerTopic((message) => console.warn(`Toolfront: ${message}`));
  // A value, not a promise: on Workers a request may not wait for another request's I/O.
  let state: SiteState | undefined;
  let indexedAt: string | undefined;

  const damaged = new Set<string>();
  function sawDamage(file: string): void {
    damaged.add(file);
    warnOnce(file, `The snapshot's ${file} is damaged. Run \`${command}\`, and deploy again.`);
  }

  async function load(): Promise<SiteState> {
    const snapshot = await openCheckedSnapshot(read);
    indexedAt = snapshot && (await readIndexedAt(snapshot.meta, read));
    const obstacle = snapshot ? snapshotMismatch(snapshot.meta, unindexed.plan) : `there is none. Run \`${command}\``;
    if (!obstacle) return { plan: plan(config, snapshot?.meta, hosting), snapshot };
    warnOnce("snapshot", `No snapshot is served: ${obstacle}.`);
    return unindexed;
  }

  return {
    ...platform,
    warnOnce,
    sawDamage,
    damagedFiles: () => [...damaged],
    async state() {
      try {
        if (config.enabled) state ??= await load();
      } catch (error) {
        noteDamage({ sawDamage }, error);
        warnOnce("snapshot", `No snapshot is served: ${messageOf(error)}.`);
      }
      return state ?? unindexed;
    },
    indexedWhen: () => indexedAt,
    whyNotReady: () => "The site was deployed without an index. Read its pages directly.",
    model() {
      const setting = meaningOf(config);
      try {
        const endpoint = setting && endpointOf(setting, env());
        if (setting && !endpoint) throw new Error("a local model cannot run here. Give packs.search.meaning a url");
        return endpoint;
      } catch (error) {
        warnOnce("model", `Search goes by words alone: ${messageOf(error)}.`);
        return undefined;
      }
    },
    async readBinary(name) {
      const bytes = await read(`${BINARIES_FOLDER}/${name}`);
      return bytes && sharedBody(bytes);
    },
  };
}
