import pLimit from "p-limit";
import { decodePath } from "../../../core/paths.ts";
import { MAX_REDIRECTS } from "./client.ts";
import type { Connection } from "./crawl.ts";
import { obstacleTo } from "./frontier.ts";
import { demandHealth, hasFailed, isSuspect, OutageError } from "./judge.ts";
import { isPage, type Reading } from "./reading.ts";
import { describeSkip } from "./report.ts";

/** What became of one address. `kept`: the site failed, so the last good text stays. */
export interface Refreshed {
  path: string;
  status: "indexed" | "unchanged" | "removed" | "skipped" | "kept";
  detail?: string;
}

export interface RereadRequest {
  paths: string[];
  /** The owner asked, and so may add a page. Otherwise a visitor's answer hinted at a change. */
  isPushed: boolean;
}

const stateOf = (reading?: Reading) => (isPage(reading) ? reading.key : reading?.redirect);

/** Pages that are read again because they quote one that has gone, and pages that are searched for that. */
const [MAX_QUOTING, MAX_SEARCHED] = [50, 2000];

/** Indexed pages whose content links to one of these. Archives and lists repeat the text of what they link to. */
function pagesQuoting(gone: string[], { indexed, store }: Connection): string[] {
  const links = gone.map((path) => `](${decodePath(path)}`);
  const quoting: string[] = [];
  let searched = 0;
  for (const [path, reading] of gone.length > 0 ? indexed : []) {
    if (!store.leads(reading)?.links.some((link) => gone.includes(link))) continue;
    const description = store.description(reading.key);
    const text = decodePath(("draft" in description ? description.draft : description.finished).markdown);
    if (links.some((link) => text.includes(link))) quoting.push(path);
    if (quoting.length >= MAX_QUOTING || ++searched >= MAX_SEARCHED) break;
  }
  return quoting;
}

/** Reads a few addresses again. Returns the readings that may be accepted, and what became of each address. */
export async function reread(connection: Connection, { paths, isPushed }: RereadRequest, concurrency: number) {
  const { reader, rules, indexed, store } = connection;
  const asked = new Map<string, Reading>();
  const read = async (path: string, hops = 0): Promise<void> => {
    if (asked.has(path)) return;
    const skip = obstacleTo(path, rules);
    const reading: Reading = skip
      ? { askedAt: Date.now(), skip }
      : { ...(await reader.read(path)), lastmod: undefined };
    asked.set(path, reading);
    // Only the owner adds a page that no crawl has found.
    if (reading.redirect && hops < MAX_REDIRECTS && (isPushed || indexed.has(path)))
      await read(reading.redirect, hops + 1);
  };
  await pLimit(concurrency).map(paths, (path) => read(path));
  const requested = new Set([...paths, ...asked.keys()]);
  const gone = [...asked].flatMap(([path, now]) => (indexed.has(path) && !isPage(now) && !hasFailed(now) ? path : []));
  await pLimit(concurrency).map(pagesQuoting(gone, connection), (path) => read(path));

  const suspects = [...asked]
    .flatMap(([path, now]) => {
      const before = indexed.get(path);
      return before ? { path, before, now } : [];
    })
    .filter((change) => isSuspect(change) && !obstacleTo(change.path, rules) && !hasFailed(change.now));
  const addsPage = [...asked].some(([path, now]) => isPage(now) && !indexed.has(path));
  const others = [...indexed].filter(
    ([path]) => !suspects.some((suspect) => suspect.path === path) && !obstacleTo(path, rules),
  );
  const outage =
    suspects.length > 0 || (addsPage && store.state.outageSince)
      ? await demandHealth(others, (path) => reader.read(path), suspects).catch((error) => {
          if (error instanceof OutageError) return error;
          throw error;
        })
      : undefined;

  const readings = new Map<string, Reading>();
  const results = [...asked].map(([path, now]): Refreshed => {
    const before = indexed.get(path);
    const detail = now.skip && describeSkip(now.skip);
    if (hasFailed(now)) return { path, status: before ? "kept" : "skipped", detail };
    if (outage && (!before || suspects.some((suspect) => suspect.path === path)))
      return { path, status: before ? "kept" : "skipped", detail: outage.message };
    readings.set(path, { ...now, viewOf: isPage(now) ? store.accepted.get(path)?.viewOf : undefined });
    if (!isPage(now)) return { path, status: before ? "removed" : "skipped", detail };
    return { path, status: stateOf(now) === stateOf(before) ? "unchanged" : "indexed" };
  });
  const changed = [...readings].flatMap(([path, now]) =>
    stateOf(now) === stateOf(store.accepted.get(path) ?? store.staged.get(path)) ? [] : path,
  );
  const byPath = new Map(results.map((result) => [result.path, result]));
  return { readings, results: [...requested].flatMap((path) => byPath.get(path) ?? []), changed };
}
