import { createHash } from "node:crypto";
import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { isSameModel } from "../../site/meaning/vectors.ts";
import { type KeyValueStore, openKeyValueStore } from "../indexing/key-value-store.ts";

const VECTORS = "vector";

const keyOf = (text: string) => createHash("sha256").update(text).digest("base64url").slice(0, 24);

/** One model's packed vectors, by the hash of their text. */
export class VectorCache {
  readonly #values: KeyValueStore;
  readonly #used = new Set<string>();

  constructor(file?: string) {
    if (file) mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    this.#values = openKeyValueStore(file);
  }

  /** Empties itself if it holds another model's. Returns the probe that its vectors belong to. */
  begin(id: string, probe: Float32Array): number[] {
    this.#used.clear();
    const kept = this.#values.get<{ id: string; probe: number[] }>("state", "model");
    if (kept?.id === id && isSameModel(kept.probe, probe)) return kept.probe;
    this.#values.set("state", "model", { id, probe: [...probe] });
    this.dropUnused();
    return [...probe];
  }

  get(text: string): Uint8Array | undefined {
    const key = keyOf(text);
    this.#used.add(key);
    return this.#values.get(VECTORS, key);
  }

  add(entries: [text: string, packed: Uint8Array][]): void {
    for (const [text, packed] of entries) this.#values.set(VECTORS, keyOf(text), packed);
    this.#values.commit();
  }

  dropUnused(): void {
    for (const key of this.#values.keys(VECTORS)) if (!this.#used.has(key)) this.#values.delete(VECTORS, key);
    this.#values.commit();
  }
}
