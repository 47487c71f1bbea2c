import { ToolError } from "../core/errors.ts";
import { META_FILE, NOT_INDEXED, openSnapshot, type Snapshot } from "../core/snapshot.ts";
import { fetchOwn } from "./fetch-own.ts";

let opened: Snapshot | undefined;
let missedFiles = 0;

async function readFile(path: string): Promise<Uint8Array | undefined> {
  const response = await fetchOwn(`data/${path}`, { cache: path === META_FILE ? "no-cache" : "default" });
  if (response.status >= 500)
    throw new ToolError("unavailable", `The site answered ${response.status}. Try again shortly.`);
  // Some hosts answer every unknown path with their index.html. No snapshot file is HTML.
  const isHtml = response.headers.get("content-type")?.includes("html");
  if (response.status === 200 && !isHtml) return new Uint8Array(await response.arrayBuffer());
  missedFiles++;
  return undefined;
}

export async function currentSnapshot(): Promise<Snapshot> {
  opened ??= await openSnapshot(readFile);
  if (!opened) throw new ToolError("not_ready", NOT_INDEXED);
  return opened;
}

/** A page can stay open across a deploy, which removes the files of the snapshot it knows. */
export async function retryOnNewSnapshot(read: () => Promise<unknown>): Promise<unknown> {
  const known = opened;
  const missedBefore = missedFiles;
  const first = read();
  await first.catch(() => {});
  if (!known || missedFiles === missedBefore) return first;
  opened = await openSnapshot(readFile);
  return opened?.meta.id === known.meta.id ? first : read();
}
