import { relative, sep } from "node:path";
import { type FSWatcher, watch } from "chokidar";
import { isWithin } from "../build/copy.ts";
import { isHiddenName } from "../http/folder-server.ts";

/** A site generator writes many files; we wait until it pauses. */
const QUIET_MS = 300;
const PAGE_FILES = /\.(x?html?|txt|xml|m?js)$/i;

/** Calls back once a folder's pages have changed. `data` is our own, if the owner keeps it in the folder. */
export function watchFolder(folder: string, data: string, onChange: () => void, names = PAGE_FILES): FSWatcher {
  const isIgnored = (path: string, isFile: boolean) =>
    relative(folder, path)
      .split(sep)
      .some((name) => isHiddenName(name) || name === "node_modules") ||
    (isFile && !names.test(path)) ||
    isWithin(data, path);
  let quiet: NodeJS.Timeout | undefined;
  return (
    watch(folder, { ignoreInitial: true, ignored: (path, stats) => isIgnored(path, !!stats?.isFile()) })
      .on("all", () => {
        clearTimeout(quiet);
        quiet = setTimeout(onChange, QUIET_MS).unref();
      })
      // Past the system's limit on watches, the timer still refreshes.
      .on("error", () => {})
  );
}
