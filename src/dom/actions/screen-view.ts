// The screen, or the lines of it that a query asks for.
import type { JsonObject } from "../../core/json.ts";
import { jsonLength } from "../../core/paging.ts";
import { fold } from "../../core/phrases.ts";
import { shortTitle } from "../../core/shorten.ts";
import { whenDrawn } from "../drawn.ts";
import { MORE_NOTE, sightToAct } from "../look/sight.ts";
import type { Context } from "../steps/step.ts";
import { nextScreenOf, scrollList, scrollThrough, virtualListIn } from "../tree/virtual.ts";
import { type Offer, readOffer } from "./offer.ts";
import { plainOf, type ViewLine, viewLines, viewOf, withChromeFolded, withSurroundings } from "./view.ts";

const VIEW_CHARS = 2800;
/** The cursor for the next screen of a virtual list. */
const SCROLL = "scroll";

/** The lines with every word of the query or, failing that, with any. A line of its own also brings the next. */
function matching(lines: ViewLine[], query: string, needsAll = false): ViewLine[] {
  const words = fold(query).split(" ");
  const texts = lines.map((line) => fold(plainOf(line)));
  const hasAll = texts.map((text) => words.every((word) => text.includes(word)));
  const hits =
    hasAll.includes(true) || needsAll ? hasAll : texts.map((text) => words.some((word) => text.includes(word)));
  const headings = new Set(lines.filter(({ text }, i) => hits[i] && text.startsWith("# ")).map(({ line }) => line));
  const leadsOn = (i: number) => !!hits[i] && !texts[i]?.includes(" | ");
  return withSurroundings(
    lines,
    ({ line }, i) => !!hits[i] || leadsOn(i - 1) || line.over.some((over) => headings.has(over)),
  );
}

/** Gathers what matches from every screen of a virtual list, and leaves the first match in view. */
async function searchList(list: Element, query: string, read: () => Promise<Offer>, { signal }: Context) {
  const found = new Map<string, ViewLine>();
  let [start, firstAt]: [number, number?] = [list.scrollTop];
  async function gather(): Promise<boolean> {
    const lines = matching(await viewLines(await read(), query), query, true);
    const isInList = ({ line }: ViewLine) =>
      line.pieces.some((piece) => typeof piece !== "string" && list.contains(piece.element));
    if (lines.some(isInList)) firstAt ??= list.scrollTop;
    // Equal rows of one screen are kept apart, and those that two screens share are not.
    const seen = new Map<string, number>();
    for (const line of lines) {
      const count = (seen.get(line.text) ?? 0) + 1;
      seen.set(line.text, count);
      found.set(`${count} ${line.text}`, line);
    }
    return false;
  }
  const isWhole = await scrollThrough(list, gather, signal);
  await scrollList(list, firstAt ?? start, signal);
  return { lines: [...found.values()], isWhole };
}

/** `frame` is what else the result holds, and `most` the most characters of the view. */
export async function viewScreen(
  { query = "", cursor }: { query?: string; cursor?: string },
  context: Context,
  { frame: given = {}, most = VIEW_CHARS }: { frame?: JsonObject; most?: number } = {},
) {
  await whenDrawn(context.lastMove());
  const sight = await sightToAct(context);
  const read = () => readOffer(context.settings, context.access, sight);
  let offer = await read();
  const list = virtualListIn(offer);
  if (list && cursor === SCROLL && (await scrollList(list, nextScreenOf(list), context.signal))) offer = await read();

  const words = query.trim();
  const searched = words && list ? await searchList(list, words, read, context) : undefined;
  const all = await viewLines(offer, words);
  const lines = searched?.lines.length ? searched.lines : words ? matching(all, words) : withChromeFolded(all);
  const hasMoreRows = !words && !!list && list.scrollHeight - nextScreenOf(list) > 1;
  const notes = [
    sight?.hasMore && MORE_NOTE,
    hasMoreRows && "The list has more rows. A query searches them all.",
    searched?.isWhole === false && "The list is too long to search to its end.",
    words && lines.length === 0 && "Nothing on the screen has these words.",
  ];
  const title = sight?.holds(document.title) === false ? "" : shortTitle(document.title);
  const frame = {
    url: location.href,
    title,
    ...given,
    note: [given.note, ...notes].filter(Boolean).join(" ") || undefined,
  };
  const room = Math.min(most, context.maxChars - jsonLength({ ...frame, view: "" }));
  const { view, nextCursor } = viewOf(lines, offer, room, cursor === SCROLL ? undefined : cursor);
  return { ...frame, view, nextCursor: nextCursor ?? (hasMoreRows ? SCROLL : undefined) };
}
