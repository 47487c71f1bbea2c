import { join } from "node:path";
import type { PageDocument } from "../../core/page-document.ts";
import type { PageOutline, SiteMemory } from "../../core/site-memory.ts";
import { digestOf } from "./crawl/describe-page.ts";
import type { KeyValueStore } from "./key-value-store.ts";
import type { SnapshotWriter } from "./snapshot-folder.ts";

const KIND = "memory";
const FILES = "files";

/** The last snapshot's folder, and by key the name and digest of each file that may be shared. */
interface KeptFiles {
  folder: string;
  files: Map<string, [name: string, digest: string]>;
  folders: Map<string, [name: string, digest: string][]>;
}

/** What one build leaves for the next. */
export class BuildCache {
  readonly #values: KeyValueStore;
  readonly #writer: SnapshotWriter;
  readonly #version: string;
  readonly #before: KeptFiles | undefined;
  readonly #files: KeptFiles["files"] = new Map();
  readonly #folders: KeptFiles["folders"] = new Map();
  readonly #used = new Set<string>();

  /** `version` names the code that builds: other code's values mean nothing. */
  constructor(values: KeyValueStore, writer: SnapshotWriter, version: string) {
    this.#values = values;
    this.#writer = writer;
    this.#version = version.slice(0, 8);
    this.#before = this.get(FILES);
  }

  get<Value>(key: string): Value | undefined {
    this.#used.add(`${this.#version} ${key}`);
    return this.#values.get(KIND, `${this.#version} ${key}`);
  }

  set(key: string, value: unknown): void {
    this.#used.add(`${this.#version} ${key}`);
    this.#values.set(KIND, `${this.#version} ${key}`, value);
  }

  forPack(id: string, isAfterCrawl: boolean, outlineOf: (page: PageDocument) => PageOutline): SiteMemory {
    return {
      isAfterCrawl,
      outlineOf,
      get: (key) => this.get(`${id} ${key}`),
      set: (key, value) => this.set(`${id} ${key}`, value),
      writeOnce: (name, key, make) =>
        this.#writeOnce(`${id}/${name}`, digestOf(id, name.replace(/\d+/g, ""), key), make),
      writeAllOnce: (key, work) => this.#writeAllOnce(id, digestOf(id, key), work),
    };
  }

  async #writeAllOnce(folder: string, key: string, work: () => Promise<void>): Promise<void> {
    const kept = this.#before?.folders.get(key);
    const isShared = kept?.every(([name, digest]) => this.#writer.link(name, this.#oldPath(name), digest));
    if (!isShared) {
      this.#writer.remove(folder);
      await work();
    }
    this.#folders.set(key, this.#writer.filesIn(folder));
  }

  #oldPath = (name: string) => join(this.#before?.folder ?? "", name);

  #writeOnce(name: string, key: string, make: () => string | Uint8Array): void {
    const [oldName, digest] = this.#before?.files.get(key) ?? [];
    const isShared = oldName && digest && this.#writer.link(name, this.#oldPath(oldName), digest);
    this.#files.set(key, [name, isShared ? digest : this.#writer.write(name, make())]);
  }

  /** Notes where the files now are, and forgets what this build did not use. */
  finish(folder: string): void {
    this.set(FILES, { folder, files: this.#files, folders: this.#folders });
    for (const key of this.#values.keys(KIND)) if (!this.#used.has(key)) this.#values.delete(KIND, key);
    this.#values.commit();
  }
}
