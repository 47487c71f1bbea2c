import { readdirSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { isHiddenName } from "../../http/folder-server.ts";

export interface FolderPage {
  /** Relative to the folder, with forward slashes. */
  file: string;
  realPath: string;
  /** Reached through a symbolic link. */
  isLinked: boolean;
}

/** Every HTML file that the folder serves, in a fixed order: real files first, then links. */
export function listFolderPages(folder: string): FolderPage[] {
  const pages: FolderPage[] = [];
  const walk = (directory: string, prefix: string, isLinked: boolean, ancestors: string[]) => {
    for (const entry of readdirSync(directory, { withFileTypes: true })) {
      if (isHiddenName(entry.name) || entry.name === "node_modules") continue;
      const path = join(directory, entry.name);
      const target = entry.isSymbolicLink() ? followLink(path) : { realPath: path, kind: entry };
      if (!target || ancestors.includes(target.realPath)) continue;
      const { realPath, kind } = target;
      const linked = isLinked || entry.isSymbolicLink();
      if (kind.isDirectory()) walk(realPath, `${prefix}${entry.name}/`, linked, [...ancestors, realPath]);
      else if (kind.isFile() && /\.x?html?$/i.test(entry.name))
        pages.push({ file: prefix + entry.name, realPath, isLinked: linked });
    }
  };
  const root = realpathSync(folder);
  walk(root, "", false, [root]);
  return pages.sort((a, b) => Number(a.isLinked) - Number(b.isLinked) || (a.file < b.file ? -1 : 1));
}

function followLink(path: string) {
  try {
    return { realPath: realpathSync(path), kind: statSync(path) };
  } catch {
    // It dangles, or loops.
    return undefined;
  }
}

/** The address of a file, as a link to it would be written. */
export function pathOfFile(file: string, base: string): string {
  const escaped = file.replace(/[%?#\\]/g, encodeURIComponent).replace(/(^|\/)index\.html$/, "$1");
  return new URL(`http://site${base}${escaped}`).pathname;
}
