// `--out`: a copy of the site that follows its source.
import {
  copyFileSync,
  existsSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  statSync,
  symlinkSync,
  utimesSync,
} from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { ConfigError } from "../../config/parse.ts";
import { DEFAULT_DATA_FOLDER } from "../indexing/data-folder.ts";
import { DEFAULT_CONFIG_FILE } from "../live/config-file.ts";
import type { BuildRecord } from "./record.ts";
import type { Tree } from "./tree.ts";

const PRIVATE_NAMES = [
  ".git",
  ".hg",
  ".svn",
  "node_modules",
  DEFAULT_CONFIG_FILE,
  DEFAULT_DATA_FOLDER,
  ".toolfront-draft",
];

/** What is no part of a site. Other dot files are, such as .htaccess and .nojekyll. */
export const isPrivateName = (name: string): boolean => PRIVATE_NAMES.includes(name) || /^\.env(\.|$)/.test(name);

export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** The real path of a folder that may not exist yet. */
function realFolder(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(realFolder(dirname(path)), basename(path));
}

export function resolveOut(source: string, out: string): string {
  const real = realFolder(resolve(out));
  if (real !== source && (isWithin(source, real) || isWithin(real, source)))
    throw new ConfigError(`--out ${out} overlaps the site's folder. Give a folder beside it, or leave --out away.`);
  if (statSync(real, { throwIfNoEntry: false })?.isDirectory() === false)
    throw new ConfigError(`--out ${out} is a file. Give a folder.`);
  return real;
}

export function refuseForeignOut(out: Tree, record: BuildRecord | undefined): void {
  if (record?.copied || readdirSync(out.root).every((name) => name === ".git")) return;
  throw new ConfigError(`--out ${out.root} holds files that no build copied there. Give a new or empty folder.`);
}

export function copyEntry(source: Tree, out: Tree, file: string): void {
  const from = source.stat(file);
  const to = out.stat(file);
  if (from?.isSymbolicLink()) {
    const target = linkInCopy(source, file);
    if (!to?.isSymbolicLink() || readlinkSync(out.pathOf(file)) !== target)
      out.replace(file, (draft) => symlinkSync(target, draft));
  } else if (from && !(to?.isFile() && to.size === from.size && Math.abs(to.mtimeMs - from.mtimeMs) < 1)) {
    out.replace(file, (draft) => {
      copyFileSync(source.pathOf(file), draft);
      utimesSync(draft, from.atime, from.mtimeMs / 1000);
    });
  }
}

/** A link within the site leads to the copy's own file; one that leaves the site still leads where it did. */
function linkInCopy(source: Tree, file: string): string {
  const path = source.pathOf(file);
  const written = readlinkSync(path);
  const target = resolve(dirname(path), written);
  if (!isWithin(source.root, target)) return target;
  const leavesOnTheWay = isAbsolute(written) || !isWithin("site", join("site", dirname(file), written));
  return leavesOnTheWay ? relative(dirname(path), target) || "." : written;
}
