import type { Config } from "../../config/schema.ts";
import type { SnapshotMeta } from "../../core/snapshot.ts";
import type { Endpoint } from "../../site/meaning/endpoint.ts";
import type { MeaningSetting } from "../../site/meaning/setting.ts";

export interface MeaningJob {
  setting: MeaningSetting;
  /** The snapshot to give vectors. Absent while there is none, and where it may only be read. */
  site?: { config: Config; base: string; folder: string; meta: SnapshotMeta };
  /** Keeps vectors between runs. */
  cacheFile?: string;
}

export type MeaningStatus =
  | { state: "starting" | "waiting" | "ready" }
  /** In bytes, or in texts. */
  | { state: "downloading" | "embedding"; done: number; total: number }
  | { state: "failing"; cause: string };

export interface MeaningMessage {
  status: MeaningStatus;
  endpoint?: Endpoint;
}

/** A stored file was damaged, and what it held is being made again. */
export interface DamageMessage {
  damaged: string;
}
