// What the page shows after the last step that it did not show before: the signs of success to propose.
import { hash32 } from "../core/hash.ts";
import { hasPhrase } from "../core/phrases.ts";
import type { Recording } from "../core/recording.ts";
import { shownMessages } from "../dom/actions/messages.ts";
import type { Offer } from "../dom/actions/offer.ts";
import { matches } from "../dom/forms/elements.ts";
import { nameOf } from "../dom/tree/names.ts";
import { textOf } from "../dom/tree/part.ts";
import type { Notes } from "./notes.ts";
import { looksSecret, withoutSecrets } from "./secrets.ts";

const MAX_PROPOSALS = 8;
const MAX_TEXT_CHARS = 2_000_000;
const MAX_SIGN_CHARS = 200;

/** Links are named for records and people, so only a button's words or an action's are the same for everyone. */
const labelsOn = ({ controls }: Offer) =>
  controls
    .filter((control) => control.use === "press" && !control.isChrome)
    .map((control) => textOf(control, MAX_SIGN_CHARS))
    .filter((label) => /^\D{3,40}$/.test(label));

function echoesOn({ steps }: Notes, { root }: Offer): string[] {
  const text = textOf(root, MAX_TEXT_CHARS);
  const isTyped = ({ schema }: Notes["steps"][number]) => schema?.type === "string" && !schema.enum;
  return steps
    .filter(isTyped)
    .flatMap(({ step }) => (step.with && /\p{L}/u.test(step.with) && hasPhrase(text, step.with) ? step.with : []));
}

export function noteBefore(notes: Notes, offer: Offer): void {
  const texts = [...labelsOn(offer), ...echoesOn(notes, offer), ...shownMessages().values()];
  notes.before = { path: location.pathname, known: texts.map(hash32) };
  notes.messages = [];
}

/** A message may have gone again by the time that the owner finishes. */
export function noteMessages(notes: Notes): void {
  const fresh = [...shownMessages().values()].filter((text) => !notes.before.known.includes(hash32(text)));
  notes.messages = [...new Set([...notes.messages, ...fresh.filter((text) => !looksSecret(text))])].slice(
    0,
    MAX_PROPOSALS,
  );
}

/** A button that turns from "Star" to "Unstar" keeps its selector, which would then press the opposite. */
export function dropToggledSelectors({ steps }: Notes, { controls }: Offer): void {
  for (const { step } of steps) {
    const found =
      step.press && step.selector ? controls.filter(({ element }) => matches(element, `${step.selector}`)) : [];
    if (found.some((control) => nameOf(control) !== step.press)) step.selector = undefined;
  }
}

export function recordingOf(notes: Notes, offer: Offer, selection: string): Recording {
  dropToggledSelectors(notes, offer);
  noteMessages(notes);
  const isNew = (text: string) => !notes.before.known.includes(hash32(text)) && !looksSecret(text);
  const fresh = (texts: string[]) => [...new Set(texts.filter(isNew))].slice(0, MAX_PROPOSALS);
  const pathOf = (pathname: string) => withoutSecrets({ pathname, search: "", hash: "" });
  return {
    steps: notes.steps,
    leftOut: notes.leftOut,
    messages: notes.messages,
    echoes: fresh(echoesOn(notes, offer)),
    labels: fresh(labelsOn(offer)),
    selection: looksSecret(selection) ? "" : selection.replace(/\s+/g, " ").trim().slice(0, MAX_SIGN_CHARS),
    paths: [pathOf(notes.before.path), pathOf(location.pathname)],
  };
}
