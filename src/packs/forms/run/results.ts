import { ToolError } from "../../../core/errors.ts";
import type { PageDocument } from "../../../core/page-document.ts";
import type { PageContext } from "../../../core/page-pack.ts";
import { convert, documentOf } from "../../../dom/convert.ts";
import { type Anonymity, anonymousNote, fetchPage } from "../../../dom/fetch-page.ts";
import { sleep } from "../../../dom/forms/timing.ts";
import { readsAsVisitor } from "../../../dom/look/leave.ts";
import { readLiveDom } from "../../../text/live-dom/read.ts";
import type { FormsOptions } from "../options.ts";

export type Context = PageContext<FormsOptions>;

export interface Results extends Anonymity {
  page: PageDocument;
  /** The open page drew them, as the visitor. */
  isInPlace?: boolean;
}

const POLL_MS = 150;
/** Results are complete when they have not changed for this long. */
const QUIET_MS = 450;
/** A page may wait for more typing before it starts. If nothing changes for this long, nothing will. */
const FIRST_CHANGE_MS = 1500;
const MAX_WAIT_MS = 10_000;
/** "Searching…", as a line of its own. */
const PROGRESS = /^[#*_ ]*\p{L}[\p{L} ]{1,30}(\.{3}|…)[*_]*$/mu;

export const readDrawn = (page: Document, context: Context, main?: string): Promise<PageDocument> =>
  convert(readLiveDom(page), new URL(page.URL), context, main);

/** Reads until the results have changed from `before` and come to rest. `isOver` ends the wait at once. */
export async function settled(
  read: () => Promise<PageDocument>,
  { before, signal, isBusy, isOver }: { before: string; signal: AbortSignal; isBusy(): boolean; isOver?(): boolean },
): Promise<Results> {
  const started = performance.now();
  let changedAt = started;
  let page = await read();
  while (!isOver?.()) {
    const now = performance.now();
    const isUnchanged = page.markdown === before;
    const patience = isUnchanged || PROGRESS.test(page.markdown) ? FIRST_CHANGE_MS : QUIET_MS;
    if (now - changedAt >= patience) break;
    if (now - started >= MAX_WAIT_MS)
      return { page, note: "The page was still changing, so there may be more results." };
    await sleep(POLL_MS, signal);
    const next = await read();
    if (next.markdown !== page.markdown || isBusy()) changedAt = performance.now();
    page = next;
  }
  return { page };
}

export const saysBusy = (page: Document): boolean => !!page.querySelector("[aria-busy=true]");

/** Lets the page's scripts draw it in a frame that the visitor neither sees nor reaches. */
async function drawInFrame(url: URL, before: string, context: Context, main?: string): Promise<Results | undefined> {
  const frame = document.createElement("iframe");
  if (!readsAsVisitor(url, context.settings.withCookies)) {
    if (!("credentialless" in frame)) return undefined;
    frame.credentialless = true;
  }
  frame.sandbox.add("allow-scripts", "allow-same-origin");
  frame.inert = true;
  frame.style.cssText =
    "all:initial!important;position:fixed!important;width:1200px!important;height:900px!important;opacity:0!important";
  frame.src = url.href;
  const loaded = new Promise((resolve) => frame.addEventListener("load", resolve));
  document.documentElement.append(frame);
  try {
    await Promise.race([loaded, sleep(MAX_WAIT_MS, context.signal)]);
    // Null where the page may not be framed.
    const page = frame.contentDocument;
    if (!page || page.URL === "about:blank") return undefined;
    if (context.access.isExcluded(new URL(page.URL)))
      throw new ToolError("not_allowed", "The results are on a path closed to tools.");
    // A frame's requests cannot be counted from outside, but each one that ends is a sign of work.
    let requests = 0;
    const isBusy = () => {
      const earlier = requests;
      requests = page.defaultView?.performance.getEntriesByType("resource").length ?? 0;
      return requests > earlier || saysBusy(page);
    };
    const drawn = await settled(() => readDrawn(page, context, main), { before, signal: context.signal, isBusy });
    return { ...(!readsAsVisitor(url, context.settings.withCookies) && anonymousNote(context)), ...drawn };
  } finally {
    frame.remove();
  }
}

/**
 * The results at `url`. The visitor's page stays open, since leaving it would lose the answer.
 * `readInPlace` gives the open page's results, if it has drawn any.
 */
export async function fetchResults(
  url: URL,
  context: Context,
  main: string | undefined,
  readInPlace: () => Promise<Results | undefined>,
): Promise<Results> {
  const read = async (address: URL) => {
    const fetched = await fetchPage(address, context);
    return { page: await documentOf(fetched, context, main), note: fetched.note, anonymous: fetched.anonymous };
  };
  const [results, blank] = await Promise.all([read(url), read(new URL("?", url)).catch(() => undefined)]);
  const { markdown } = results.page;
  // HTML that is the same without the query holds no results: scripts draw them, here or there.
  if (markdown.trim() && blank?.page.markdown !== markdown) return results;
  const inPlace = url.pathname === location.pathname ? await readInPlace() : undefined;
  const note =
    "If the results are missing, this page draws them by script: open the url in this tab and read it there.";
  return inPlace ?? (await drawInFrame(url, markdown, context, main)) ?? { ...results, note };
}
