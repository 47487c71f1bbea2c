import { assetFolderOf, SERVER_ASSET_FOLDER } from "../../config/derived.ts";
import { ConfigError } from "../../config/parse.ts";
import type { Plan } from "../../edge/plan.ts";
import { copyEntry, isPrivateName } from "./copy.ts";
import { type Files, forwards } from "./generated-files.ts";
import {
  type BuildRecord,
  digestOf,
  intactFiles,
  ownFilesIn,
  recordPath,
  type WrittenFile,
  writeRecord,
} from "./record.ts";
import { isPageFile, type Tagging, tagPages } from "./tag-pages.ts";
import type { Tree } from "./tree.ts";

/** As the bundler names what never changes. */
const HASHED_NAME = /^[^/]+\/[^/]+-[A-Z\d]{8}\.\w+$/;

export interface SiteToWrite {
  source: Tree;
  /** The owner's files in `source`. */
  sourceFiles: string[];
  /** `source` itself, for a build in place. */
  out: Tree;
  /** The last build's, in `out`. */
  record: BuildRecord | undefined;
  plan: Plan;
  /** The owner has named no `assetFolder`. */
  isDefaultFolder: boolean;
  assets: Files;
  /** Written only where the owner has no file of that name. */
  offered: Files;
}

export interface Written extends Tagging {
  /** Files that were not written, as the owner has one of that name. */
  ownersFiles: string[];
}

/** Makes `out` the built site. Stopped at any point, it leaves whole files, and a record that lets the next run finish. */
export function writeSite(site: SiteToWrite): Written {
  const { source, sourceFiles, out, record, plan } = site;
  const folder = assetFolderOf(plan.config);
  const isCopy = source !== out;
  const ours = ownFilesIn(out, record);
  const wasCopied = new Set(isCopy ? record?.copied : []);
  const inSource = new Set(sourceFiles);
  const isFree = (file: string) =>
    !inSource.has(file) &&
    source.reaches(file) &&
    out.reaches(file) &&
    (!out.stat(file) || ours.has(file) || wasCopied.has(digestOf(file)));

  const recorded = new Set(record?.files.map(([file]) => file));
  // A minifier may have changed a recorded script, and a lost record leaves files that are ours by their bytes.
  const isOurs = (file: string, bytes: Uint8Array) =>
    recorded.has(file) ? out.read(file) : out.read(file)?.equals(bytes);
  const [taken] = [...site.assets].find(([file, bytes]) => !isFree(file) && !isOurs(file, bytes)) ?? [];
  if (taken) {
    throw new ConfigError(
      `${taken} is not Toolfront's, or is behind a symbolic link. Remove it, or set another "assetFolder" in the config.`,
    );
  }

  // Cached pages name the last build's folder, and tags that were pasted by hand name the server's.
  const named = new Set([record?.folder ?? folder, site.isDefaultFolder ? SERVER_ASSET_FOLDER : folder]);
  const bridges = [...named].flatMap((other) => (other === folder ? [] : forwards(plan, other)));
  const files: Files = new Map([...site.assets, ...[...site.offered, ...bridges].filter(([file]) => isFree(file))]);
  const written = [...files].map(([file, bytes]): WrittenFile => [file, digestOf(bytes)]);
  const retired = retiredScripts(out, record, files);
  const copied = isCopy ? sourceFiles.map(digestOf) : undefined;
  const next: BuildRecord = { folder, files: written, retired, copied };

  const kept = new Set([...files.keys(), ...retired.map(([file]) => file), recordPath(folder)]);
  const isStale = (file: string) => !kept.has(file) && !inSource.has(file);
  if (JSON.stringify([written, copied]) !== JSON.stringify([record?.files, record?.copied])) {
    writeRecord(out, {
      ...next,
      files: [...intactFiles(out, record && [...record.files, ...record.retired]), ...written],
      copied: copied && [...new Set([...wasCopied, ...copied])],
    });
  }

  const pages = new Set(sourceFiles.filter((file) => isPageFile(source, file)));
  if (isCopy) {
    // First, as a file may give way to a folder of its name.
    for (const file of out.list(isPrivateName)) if (wasCopied.has(digestOf(file)) && isStale(file)) out.remove(file);
    for (const file of sourceFiles) if (!pages.has(file)) copyEntry(source, out, file);
  }
  for (const [file, bytes] of files) out.write(file, bytes);
  const tagging = tagPages([...pages], source, out, plan);
  for (const file of ours) if (isStale(file)) out.remove(file);
  writeRecord(out, next);

  const isOwners = (file: string) => !files.has(file) && source.reaches(file);
  return { ...tagging, ownersFiles: [...site.offered.keys()].filter(isOwners) };
}

/** A tab that is open across an upgrade loads its old scripts at its first call. An old index is not kept: it may hold removed pages. */
function retiredScripts(out: Tree, record: BuildRecord | undefined, current: Files): WrittenFile[] {
  const dropped = (files: WrittenFile[] = []) =>
    intactFiles(
      out,
      files.filter(([file]) => file.startsWith(`${record?.folder}/`) && HASHED_NAME.test(file) && !current.has(file)),
    );
  const justDropped = dropped(record?.files);
  return justDropped.length > 0
    ? justDropped
    : intactFiles(out, record?.retired).filter(([file]) => !current.has(file));
}
