import { createHash, randomUUID } from "node:crypto";
import { createReadStream, readFileSync } from "node:fs";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { z } from "zod";

/** Written last, so it also says that the folder is whole. */
const RECORD_FILE = "toolfront.json";

const recordSchema = z.object({
  version: z.literal(1),
  /** The commit on the hub. */
  revision: z.string().optional(),
  /** The SHA-256 of each. */
  files: z.record(z.string(), z.string()),
});

/** A folder of one model's files, with a record of what they must be. */
export class ModelCache {
  readonly folder: string;
  readonly record: z.output<typeof recordSchema> | undefined;

  constructor(name: string) {
    this.folder = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "toolfront", "models", name);
    try {
      this.record = recordSchema.parse(JSON.parse(readFileSync(this.pathOf(RECORD_FILE), "utf8")));
    } catch {}
  }

  pathOf = (name: string): string => join(this.folder, name);

  /** The recorded files that have changed or gone. */
  async damaged(): Promise<string[]> {
    const damaged = [];
    for (const [name, checksum] of Object.entries(this.record?.files ?? {}))
      if ((await this.#checksumOf(name).catch(() => "")) !== checksum) damaged.push(name);
    return damaged;
  }

  async save(name: string, pieces: Iterable<Uint8Array> | AsyncIterable<Uint8Array>): Promise<void> {
    const draft = `${this.pathOf(name)}.${randomUUID()}`;
    await mkdir(dirname(draft), { recursive: true });
    try {
      await writeFile(draft, pieces);
      await rename(draft, this.pathOf(name));
    } finally {
      await rm(draft, { force: true });
    }
  }

  async seal(names: string[], revision?: string): Promise<void> {
    const files: Record<string, string> = {};
    for (const name of names) files[name] = await this.#checksumOf(name);
    await this.save(RECORD_FILE, [Buffer.from(JSON.stringify({ version: 1, revision, files }))]);
  }

  async #checksumOf(name: string): Promise<string> {
    const hash = createHash("sha256");
    for await (const chunk of createReadStream(this.pathOf(name))) hash.update(chunk);
    return hash.digest("hex");
  }
}
