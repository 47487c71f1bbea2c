// The values that agents have put into the page. Each stays theirs until the visitor edits or sends it.
import { textIn } from "../load.ts";
import { visit } from "../visit.ts";
import { type Load, newWords } from "./carried.ts";
import type { Deed } from "./deed.ts";

export interface FieldEntry {
  label: string;
  /** What a request may call the field. */
  names: string[];
  /** The value as text, and the one that it replaces. */
  text: string;
  before: string;
  /** The elements in which the visitor would change it. */
  parts: Element[];
  /** What the field shows now. */
  shown(): string;
  /** Whether the field searches, filters or offers completions. */
  isLookup(): boolean;
}

export interface Entry extends FieldEntry {
  deed: Deed;
  words: string;
  shownBefore: string;
  /** What it showed when the visitor first put a hand to it. */
  shownAtTouch?: string;
  isTakenBack?: boolean;
}

/** An older one has long been overwritten or left behind. */
const MAX_ENTRIES = 500;
const MAX_OLD_CHARS = 80;
let entries: Entry[] = [];

export function addEntry(field: FieldEntry, deed: Deed): Entry {
  const entry = { ...field, deed, shownBefore: field.shown(), words: newWords(field.text, field.before) };
  entries = [...entries.slice(-MAX_ENTRIES), entry];
  return entry;
}

export const isEdited = ({ shownAtTouch, shown }: Entry): boolean =>
  shownAtTouch !== undefined && shownAtTouch !== shown();

/** For an event of the visitor's own. `hasChanged` is for one that comes after the change. */
export function noteTouch(path: EventTarget[], hasChanged: boolean): void {
  for (const entry of entries) {
    if (entry.parts.some((part) => path.includes(part)))
      entry.shownAtTouch = hasChanged ? "\0" : (entry.shownAtTouch ?? entry.shown());
  }
}

export function accept(isAccepted: (entry: Entry) => boolean): void {
  entries = entries.filter((entry) => !isAccepted(entry));
}

export function agentsEntries(): Entry[] {
  accept(isEdited);
  return entries;
}

/** From old to new. Of a long text, only the part that differs. */
export function change(old: string, value: string): string {
  if (!old || old === value) return value;
  if (old.length <= MAX_OLD_CHARS) return `${old} → ${value}`;
  const [before, after] = [old.split("\n"), value.split("\n")];
  const only = (lines: string[], others: string[], sign: string) =>
    lines.filter((line) => !others.includes(line)).map((line) => `${sign} ${line}`);
  return [...only(before, after, "−"), ...only(after, before, "+")].join("\n") || value;
}

/** What agents have entered and the page still shows, for a prompt. */
export function enteredValues(some = agentsEntries()): [label: string, value: string][] {
  const standing = some.filter(({ isTakenBack, parts }) => !isTakenBack && parts.some((part) => part.isConnected));
  const firsts = standing.filter((entry) => standing.find(({ parts }) => parts[0] === entry.parts[0]) === entry);
  return firsts.map(({ label, shown, shownBefore }) => [label, change(shownBefore, shown())]);
}

/** Whether a request holds the text of a field that the visitor has typed in since `time`. */
export function carriesTyping(load: Load, time: number): boolean {
  return [...visit.typed].some(([field, at]) => at > time && load.hasWords(newWords(textIn(field))));
}
