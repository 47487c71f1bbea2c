import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { prepareDataFolder } from "../indexing/data-folder.ts";

/** The part of the data folder that is the owner's alone: the admin token and the counted calls. */
export interface PrivateFolder {
  pathOf(name: string): string;
  prepare(): void;
}

export function privateFolder(dataFolder: string): PrivateFolder {
  // With a dot, so that it is not served even if the data folder lies within the site's.
  const folder = join(dataFolder, ".private");
  return {
    pathOf: (name) => join(folder, name),
    prepare() {
      prepareDataFolder(dataFolder);
      mkdirSync(folder, { recursive: true, mode: 0o700 });
    },
  };
}
