// A press that loads a new page ends this script. The next page's picks up the note, and tells how it went.
import { hash32 } from "../../core/hash.ts";
import { shortTitle } from "../../core/shorten.ts";
import { markedFields, shownMessages } from "../../dom/actions/messages.ts";
import { PRESS_KEY } from "../../dom/actions/selectors.ts";
import { changeOf, linesBeyond, shownLines } from "./changes.ts";

/** A page that loads later than this was opened for another reason. */
const MAX_LOAD_MS = 60_000;
/** A message that scripts show on arrival may have gone before the agent asks. */
const GATHER_MS = 5000;
export const MAX_TOLD = 5;

/** It holds no text of the page, only hashes. */
interface Note {
  label: string;
  path: string;
  at: number;
  lines: number[];
}

let arrived: (Note & { messages: Set<string> }) | undefined;

/** Leaves the note if the page goes before `signal` aborts. */
export function noteOnLeaving(label: string, lines: string[], signal: AbortSignal): void {
  const note: Omit<Note, "at"> = { label, path: location.pathname, lines: lines.map((line) => hash32(line)) };
  addEventListener("pagehide", () => sessionStorage.setItem(PRESS_KEY, JSON.stringify({ ...note, at: Date.now() })), {
    signal,
    once: true,
  });
}

export function noteArrival(): void {
  const note: Note | null = JSON.parse(sessionStorage.getItem(PRESS_KEY) ?? "null");
  sessionStorage.removeItem(PRESS_KEY);
  if (note && Date.now() - note.at < MAX_LOAD_MS) arrived = { ...note, messages: new Set() };
  if (performance.now() < GATHER_MS) for (const text of shownMessages().values()) arrived?.messages.add(text);
}

/** The outcome of the press that led here, once. */
export function takeArrival() {
  if (!arrived) return undefined;
  const { label, path, lines, messages: gathered } = arrived;
  arrived = undefined;
  const messages = [...new Set([...gathered, ...shownMessages().values()])].slice(0, MAX_TOLD);
  const invalid = markedFields().slice(0, MAX_TOLD);
  const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const httpStatus = load && load.responseStatus >= 400 ? load.responseStatus : undefined;
  return {
    pressed: label,
    status: invalid.length > 0 ? "invalid" : httpStatus ? "failed" : "done",
    url: location.href,
    title: shortTitle(document.title),
    httpStatus,
    messages: messages.length > 0 ? messages : undefined,
    invalid: invalid.length > 0 ? invalid : undefined,
    // On another page all is new, and a message says more than its first lines.
    changed:
      path === location.pathname || messages.length === 0
        ? changeOf(linesBeyond(shownLines(), lines), [], `${messages}`)
        : undefined,
  };
}
