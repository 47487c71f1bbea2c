// Where a plugin's files are.
import { statSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, isAbsolute, join, resolve, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { resolve as resolveImport } from "import-meta-resolve";

const ENTRY = "pack";
const EXTENSIONS = [".js", ".mjs"];

const isFile = (path: string) => !!statSync(path, { throwIfNoEntry: false })?.isFile();
const moduleIn = (folder: string, name: string) => EXTENSIONS.map((end) => join(folder, name + end)).find(isFile);

/** The module that exports the pack. `name` is a path or a package, as seen from `folder`. */
export function entryOf(name: string, folder: string): string {
  const isPath = /^\.\.?([/\\]|$)/.test(name) || isAbsolute(name);
  const entry = isPath ? inFolder(resolve(folder, name)) : inPackage(name, folder);
  if (entry) return entry;
  throw new Error(
    isPath
      ? `there is no ${join(resolve(folder, name), `${ENTRY}.js`)}`
      : `no such package is installed for ${resolve(folder)}. Install it, or start a path with "./"`,
  );
}

function inFolder(path: string): string | undefined {
  if (isFile(path)) return path;
  return moduleIn(path, ENTRY) ?? existing(() => createRequire(import.meta.url).resolve(path));
}

function inPackage(name: string, folder: string): string | undefined {
  const from = pathToFileURL(resolve(folder) + sep).href;
  const imported = (specifier: string) => existing(() => fileURLToPath(resolveImport(specifier, from)));
  return imported(`${name}/${ENTRY}.js`) ?? imported(name);
}

function existing(find: () => string): string | undefined {
  try {
    const path = find();
    return isFile(path) ? path : undefined;
  } catch {
    return undefined;
  }
}

/** A module for browsers. It is published, so only one beside a file that has a pack's usual name counts. */
export function besideEntry(entry: string, name: "page" | "handlers" | "probe"): string | undefined {
  return [ENTRY, "index"].includes(basename(entry).split(".")[0] ?? "") ? moduleIn(dirname(entry), name) : undefined;
}
