import type { Description, Leads, Reading } from "./crawl/reading.ts";
import type { KeyValueStore } from "./key-value-store.ts";

/** What a crawl that is killed may lose. */
const COMMIT_EVERY_MS = 300;

export interface StoreState {
  /** When the last whole crawl was accepted. */
  crawledAt?: number;
  /** Since when most of the site has failed. */
  outageSince?: number;
  /** Whether the sitemap's `lastmod` has been seen to follow a change, or to miss one. */
  lastmod?: "true" | "false";
  /** Paths that were read singly and changed, and that no snapshot holds yet. */
  unpublished?: string[];
}

/** The readings of a site's addresses. A crawl stages its own, and they count only once it is judged and accepted. */
export class CrawledPageStore {
  readonly values: KeyValueStore;
  readonly accepted: Map<string, Reading>;
  readonly staged: Map<string, Reading>;
  #state: StoreState;
  #committedAt = 0;

  constructor(values: KeyValueStore) {
    this.values = values;
    this.accepted = new Map(values.entries("accepted"));
    this.staged = new Map(values.entries("staged"));
    this.#state = values.get("state", "") ?? {};
  }

  get state(): Readonly<StoreState> {
    return this.#state;
  }

  note(change: StoreState): void {
    this.#state = { ...this.#state, ...change };
    this.values.set("state", "", this.#state);
  }

  stage(path: string, reading: Reading): void {
    this.staged.set(path, reading);
    this.values.set("staged", path, reading);
    if (Date.now() - this.#committedAt < COMMIT_EVERY_MS) return;
    this.values.commit();
    this.#committedAt = Date.now();
  }

  accept(path: string, reading: Reading): void {
    if (this.accepted.get(path) === reading) return;
    this.accepted.set(path, reading);
    this.values.set("accepted", path, reading);
  }

  /** Makes these readings the site, in one step, and forgets all else. */
  acceptAll(readings: Map<string, Reading>): void {
    for (const path of this.accepted.keys()) {
      if (readings.has(path)) continue;
      this.accepted.delete(path);
      this.values.delete("accepted", path);
    }
    for (const [path, reading] of readings) this.accept(path, reading);
    for (const path of this.staged.keys()) this.values.delete("staged", path);
    this.staged.clear();
    this.note({ crawledAt: Date.now(), outageSince: undefined });
    this.values.commit();
  }

  /** Removes the text that no reading names. */
  sweep(): void {
    const used = new Set([...this.accepted.values(), ...this.staged.values()].map(({ key }) => key));
    for (const kind of ["description", "leads"]) {
      for (const key of this.values.keys(kind)) if (!used.has(key)) this.values.delete(kind, key);
    }
    this.values.commit();
  }

  keep(key: string, kept: { description?: Description; leads?: Leads }): void {
    for (const [kind, value] of Object.entries(kept)) if (value) this.values.set(kind, key, value);
  }

  description(key: string): Description {
    const description = this.values.get<Description>("description", key);
    if (!description) throw this.values.damaged();
    return description;
  }

  leads({ key }: Reading): Leads | undefined {
    return key ? this.values.get("leads", key) : undefined;
  }
}
