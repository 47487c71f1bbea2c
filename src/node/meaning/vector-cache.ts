import { createHash } from "node:crypto";
import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { isSameModel } from "../../site/meaning/vectors.ts";
import { openShelf, type Shelf } from "../indexing/shelf.ts";

const VECTORS = "vector";

const keyOf = (text: string) => createHash("sha256").update(text).digest("base64url").slice(0, 24);

/** One model's packed vectors, by the hash of their text. */
export class VectorCache {
  readonly #shelf: Shelf;
  readonly #used = new Set<string>();

  constructor(file?: string) {
    if (file) mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    this.#shelf = openShelf(file);
  }

  /** Empties itself if it holds another model's. Returns the probe that its vectors belong to. */
  begin(id: string, probe: Float32Array): number[] {
    this.#used.clear();
    const kept = this.#shelf.get<{ id: string; probe: number[] }>("state", "model");
    if (kept?.id === id && isSameModel(kept.probe, probe)) return kept.probe;
    this.#shelf.set("state", "model", { id, probe: [...probe] });
    this.dropUnused();
    return [...probe];
  }

  get(text: string): Uint8Array | undefined {
    const key = keyOf(text);
    this.#used.add(key);
    return this.#shelf.get(VECTORS, key);
  }

  add(entries: [text: string, packed: Uint8Array][]): void {
    for (const [text, packed] of entries) this.#shelf.set(VECTORS, keyOf(text), packed);
    this.#shelf.commit();
  }

  dropUnused(): void {
    for (const key of this.#shelf.keys(VECTORS)) if (!this.#used.has(key)) this.#shelf.delete(VECTORS, key);
    this.#shelf.commit();
  }
}
