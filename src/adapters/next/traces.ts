// Hosts pack each function from the list of files beside it, its trace.
import { dirname, relative, resolve, sep } from "node:path";

/** The trace's files, with `snapshot` in the place of all that it had from `folder`. Next.js writes them with slashes. */
export function withSnapshot(trace: string, traced: string[], folder: string, snapshot: string[]): string[] {
  const from = dirname(trace);
  return [
    ...traced.filter((file) => !resolve(from, file).startsWith(folder + sep)),
    ...snapshot.map((file) => relative(from, file).replaceAll(sep, "/")),
  ];
}
