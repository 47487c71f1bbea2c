// Tells a site that has changed from one that is having a bad hour.
import { plural } from "../../../core/plural.ts";
import { SiteError } from "../../errors.ts";
import { isPage, type PageReading, type Reading } from "./reading.ts";
import { describeSkip } from "./report.ts";

/** How long the last good text outlives a page or a site that fails. */
export const HOLD_MS = 6 * 3_600_000;
/** Pages that are asked to learn how the rest of the site is doing. */
const WITNESSES = 7;

/** A page that was indexed, and what it answers now. */
export interface Change {
  path: string;
  before: PageReading;
  now: Reading;
}

/** Most of the site does not answer as it did. */
export class OutageError extends SiteError {}

export const hasFailed = ({ skip }: Reading): boolean => skip?.reason === "failed";
/** No outage looks like this: the site means it. */
export const isClosed = ({ status }: Reading): boolean => status === 401 || status === 410;

/** A notice or a sign-in page in its place would give this away. Most changes to a page do not. */
export const isSuspect = ({ before, now }: Change): boolean =>
  !isClosed(now) &&
  (!isPage(now) || now.page.htmlTitle !== before.page.htmlTitle || now.page.length < before.page.length / 2);

/** Those that were different pages, and are now one and the same. */
function merged(changes: Change[]): Change[] {
  const groups = new Map<string, Change[]>();
  const join = (key: string, change: Change) => groups.get(key)?.push(change) ?? groups.set(key, [change]);
  for (const change of changes) {
    const { before, now } = change;
    if (now.skip?.reason === "redirect") join(`redirect ${now.skip.detail?.split("?")[0]}`, change);
    if (now.page && now.page.fingerprint !== before.page.fingerprint) join(`text ${now.page.fingerprint}`, change);
    if (now.page && now.page.face !== before.page.face) join(`face ${now.page.face}`, change);
  }
  const wereDifferent = ([key, group]: [string, Change[]]) =>
    new Set(group.map(({ before }) => (key.startsWith("face") ? before.page.face : before.page.fingerprint))).size > 1;
  return [...groups].filter(wereDifferent).flatMap(([, group]) => group);
}

/** Sorts changes into pages that are lost and pages that answer. One that the site has plainly closed is neither. */
export function sortChanges(changes: Change[]): { lost: Change[]; answering: Change[] } {
  const same = new Set(merged(changes));
  const open = changes.filter(({ now }) => !isClosed(now));
  const isLost = (change: Change) => same.has(change) || (!change.now.page && change.now.skip?.reason !== "redirect");
  return { lost: open.filter(isLost), answering: open.filter((change) => !isLost(change)) };
}

export function outageOf(lost: Change[]): OutageError {
  const [first] = lost;
  const skip = first?.now.skip;
  const what = skip
    ? hasFailed(first.now) || first.now.status
      ? skip.detail
      : describeSkip(skip)
    : `it is now the same page as others, "${first?.now.page?.htmlTitle}"`;
  return new OutageError(`most pages no longer answer as they did, such as ${first?.path}: ${what}`);
}

export function failureOf(failed: [path: string, reading: Reading][]): OutageError {
  const [[path, reading] = []] = failed;
  return new OutageError(`${plural(failed.length, "page")} failed, such as ${path}: ${reading?.skip?.detail}`);
}

/** A few, from all over the list. */
export function witnessesAmong<Item>(items: Item[]): Item[] {
  const step = Math.max(1, items.length / WITNESSES);
  return Array.from({ length: Math.min(WITNESSES, items.length) }, (_, i) => items[Math.floor(i * step)] as Item);
}

export type ReadPage = (path: string) => Promise<Reading>;

/** Asks a few of these pages how they are now. */
export async function askWitnesses(pages: [string, PageReading][], read: ReadPage): Promise<Change[]> {
  const changes: Change[] = [];
  for (const [path, before] of witnessesAmong(pages)) changes.push({ path, before, now: await read(path) });
  return changes;
}

/** Throws if most of a few of these pages are lost. `suspects` may be what they have turned into. */
export async function demandHealth(pages: [string, PageReading][], read: ReadPage, suspects: Change[] = []) {
  const asked = await askWitnesses(pages, read);
  const all = sortChanges([...suspects, ...asked]);
  const [lost, answering] = [all.lost, all.answering].map((some) => some.filter((change) => asked.includes(change)));
  if (lost && answering && lost.length > answering.length) throw outageOf(lost);
}

/** Throws unless a finished crawl met a working site. `unreached` are indexed pages that it found no link to. */
export async function judgeCrawl(changes: Change[], unreached: [string, PageReading][], read: ReadPage): Promise<void> {
  const met = sortChanges(changes);
  if (met.answering.length < met.lost.length + unreached.length) {
    const sample = await askWitnesses(unreached, read);
    const { lost, answering } = sortChanges([...changes, ...sample]);
    const weigh = (some: Change[]) =>
      some.reduce((sum, change) => sum + (sample.includes(change) ? unreached.length / sample.length : 1), 0);
    if (weigh(lost) > weigh(answering)) throw outageOf(lost);
  }
  const leaving = met.lost.filter(({ now }) => !hasFailed(now));
  if (leaving.length === 0) return;

  // The site may have gone down while the crawl was under way, or have come back since.
  const witnesses = met.answering.flatMap(({ path, now }): [string, PageReading][] =>
    isPage(now) ? [[path, now]] : [],
  );
  await demandHealth(witnesses, read, leaving);
  for (const { path, before, now } of witnessesAmong(leaving)) {
    const again = await read(path);
    const isBack = isPage(again) && !isSuspect({ path, before, now: again }) && again.page.face !== now.page?.face;
    if (isBack) throw new OutageError(`some pages failed while the crawl was under way, such as ${path}`);
  }
}
