// The recording so far. It stays in the owner's tab, across page loads, until they finish.
import type { RecordedStep } from "../core/recording.ts";
import { MAX_STEPS } from "../core/steps.ts";
import { storedIn } from "../dom/storage.ts";
import { withoutSecrets } from "./secrets.ts";

export interface Notes {
  ticket: string;
  steps: RecordedStep[];
  leftOut: string[];
  /** No step has led to the page that shows, so the next one starts by opening it. */
  needsOpening: boolean;
  /** The page itself has started the load that is under way. */
  isLed: boolean;
  /** Before the last step: its path, and hashes of the labels and the typed values on its page. */
  before: { path: string; known: number[] };
  messages: string[];
}

const stored = storedIn<Notes>("sessionStorage", "toolfront-recording");

export function openNotes(ticket: string): Notes {
  const kept = stored.get();
  if (kept?.ticket === ticket)
    return { ...kept, needsOpening: kept.needsOpening || !kept.isLed, isLed: !window.navigation };
  const before = { path: "", known: [] };
  return { ticket, steps: [], leftOut: [], needsOpening: true, isLed: !window.navigation, before, messages: [] };
}

export const keepNotes = (notes: Notes | undefined): void => stored.set(notes);
export const isFull = ({ steps }: Notes): boolean => steps.length >= MAX_STEPS;

export function addOpening(notes: Notes): void {
  if (notes.needsOpening && !isFull(notes)) notes.steps.push({ step: { open: withoutSecrets(location) } });
  notes.needsOpening = false;
}

export function addStep(notes: Notes, step: RecordedStep): void {
  addOpening(notes);
  if (!isFull(notes) && !notes.steps.includes(step)) notes.steps.push(step);
}
