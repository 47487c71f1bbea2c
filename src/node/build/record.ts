// What a build knows of the one before it. The record is deployed with the site, so it names nothing unpublished.
import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import { z } from "zod";
import { JobError } from "../errors.ts";
import type { Tree } from "./tree.ts";

const RECORD_FILE = "toolfront-build.json";
const RECORD_VERSION = 1;

const insidePath = z.string().refine((path) => path.split(/[/\\]/).every((name) => !/^\.{0,2}$/.test(name)));
/** With its digest: a file that the owner has since replaced is theirs. */
const writtenFiles = z.array(z.tuple([insidePath, z.string()]));

const recordSchema = z.object({
  version: z.literal(RECORD_VERSION),
  files: writtenFiles,
  /** The scripts of the Toolfront version before, which an open tab may still load. */
  retired: writtenFiles,
  /** Digests of the paths that `--out` copied. Absent after a build in place. */
  copied: z.array(z.string()).optional(),
});

export type WrittenFile = z.output<typeof writtenFiles>[number];
export type BuildRecord = Omit<z.output<typeof recordSchema>, "version"> & {
  /** The asset folder, which holds the record. */
  folder: string;
};

export const digestOf = (content: string | Uint8Array): string =>
  createHash("sha256").update(content).digest("base64url").slice(0, 16);

export const recordPath = (folder: string): string => `${folder}/${RECORD_FILE}`;

/** Looks in every top folder, as `assetFolder` may have changed. */
export function readRecord(tree: Tree, assetFolder: string): BuildRecord | undefined {
  const folder = [assetFolder, ...readdirSync(tree.root).sort()].find((name) => hasRecord(tree, name));
  if (folder === undefined) return undefined;
  try {
    return { ...recordSchema.parse(JSON.parse(`${tree.read(recordPath(folder))}`)), folder };
  } catch {
    throw new JobError(
      `${tree.pathOf(recordPath(folder))} is not a version ${RECORD_VERSION} build record. Upgrade Toolfront, or generate the site afresh.`,
    );
  }
}

function hasRecord(tree: Tree, folder: string): boolean {
  return !!tree.stat(recordPath(folder))?.isFile();
}

export function writeRecord(tree: Tree, { folder, ...record }: BuildRecord): void {
  tree.write(recordPath(folder), Buffer.from(JSON.stringify({ version: RECORD_VERSION, ...record })));
}

/** The recorded files that still hold what we wrote. */
export function intactFiles(tree: Tree, files: WrittenFile[] = []): WrittenFile[] {
  return files.filter(([file, digest]) => {
    const bytes = tree.read(file);
    return bytes && digestOf(bytes) === digest;
  });
}

/** Every file in the folder that a build put there. */
export function ownFilesIn(tree: Tree, record: BuildRecord | undefined): Set<string> {
  if (!record) return new Set();
  const intact = intactFiles(tree, [...record.files, ...record.retired]);
  return new Set([recordPath(record.folder), ...intact.map(([file]) => file)]);
}
