// What a run did, told by comparing the screen before and after it.
import { jsonLength } from "../../core/paging.ts";
import { shorten, shortTitle } from "../../core/shorten.ts";
import { rankedActions, withId } from "../actions/listing.ts";
import { markedFields } from "../actions/messages.ts";
import type { Offer } from "../actions/offer.ts";
import type { Reaction } from "../actions/reaction.ts";
import {
  hashOf,
  linesBeyond,
  type ViewLine,
  viewLines,
  viewOf,
  withChromeFolded,
  withSurroundings,
} from "../actions/view.ts";
import type { FieldNote } from "../forms/complaints.ts";
import { MORE_NOTE } from "../look/sight.ts";
import { dialogText } from "../tree/context.ts";
import { isTicked, nameOf } from "../tree/names.ts";
import { isDialog, isPart, lineOf, type Part, tidy } from "../tree/part.ts";
import type { Context, Run, Stop } from "./step.ts";
import type { Outcome } from "./stored.ts";

export const MAX_TOLD = 5;
const MAX_NEW_ACTIONS = 15;
const MAX_LINES = { added: 10, removed: 5 };
const MAX_LINE_CHARS = 140;
const VIEW_CHARS = { single: 900, steps: 1600, confirmed: 400 };

export interface Ending {
  /** The screen before this page's first step. Absent where the run has only arrived. */
  before?: { parts: Part[]; lines: ViewLine[]; url: string };
  /** Of the last step, with the messages of all. */
  reaction: Reaction;
  /** The control of a single press, and its state before. */
  pressed?: { part: Part; checked: ReturnType<typeof isTicked>; isOpener: boolean };
  /** Where the link leads that the last step pressed. */
  link?: URL;
  invalid?: FieldNote[];
  stop?: Stop;
}

function wordsOfLine({ line }: ViewLine): string {
  const pieces = line.pieces.map((piece) =>
    isPart(piece)
      ? piece.use === "field" || piece.use === "tick"
        ? ""
        : nameOf(piece)
      : piece.replace(/^(# | \| |~~)$/, " "),
  );
  return shorten(tidy(pieces.join("")), MAX_LINE_CHARS);
}

function cut(lines: ViewLine[], most: number, told = ""): string[] | undefined {
  const texts = lines
    .slice(0, 10 * most)
    .map(wordsOfLine)
    .filter((text) => text && !told.includes(text) && !/^<\/?\w+>$/.test(text));
  if (texts.length === 0) return undefined;
  return texts.length > most ? [...texts.slice(0, most), `and ${lines.length - most} more lines`] : texts;
}

/** A page that marks fields after a write has refused it, unless the marks were all that did not change. */
export const isRefused = (
  invalid: FieldNote[],
  { failure, hasWritten, messages }: Reaction,
  hasChanged: boolean,
): boolean => invalid.length > 0 && (failure !== undefined || !hasWritten || hasChanged || messages.length > 0);

export async function outcomeOf(
  run: Run,
  ending: Ending,
  offer: Offer,
  context: Context,
  { hasView = true } = {},
): Promise<Outcome> {
  const { before, reaction, pressed, stop } = ending;
  const { access, maxChars } = context;
  const isSeen = (text: string) => offer.sight?.holds(text) ?? true;
  const lines = await viewLines(offer);
  const hasMoved = before ? before.url !== location.href : run.path !== location.pathname;
  const added = linesBeyond(lines, run.lines);
  const removed = before && !hasMoved && !offer.isCovered ? linesBeyond(before.lines, lines.map(hashOf)) : [];
  const known = new Set(before?.parts.map(({ element }) => element));
  const dialogPart = before && offer.layers.find((layer) => isDialog(layer) && !known.has(layer.element));
  const dialog = dialogPart && dialogText(dialogPart);
  const isRevealed = (control: Part) =>
    !known.has(control.element) && (pressed?.isOpener || offer.layers.some((layer) => lineOf(control).includes(layer)));
  const revealed = pressed ? await rankedActions(offer.controls.filter(isRevealed), offer, access) : [];
  const actions = revealed.slice(0, MAX_NEW_ACTIONS).map((control) => withId(control, access));

  const invalid = (ending.invalid ?? (run.pressed && !offer.sight ? markedFields() : [])).slice(0, MAX_TOLD);
  const messages = reaction.messages
    .filter((text) => isSeen(text) && !invalid.some(({ message }) => message === text))
    .slice(0, MAX_TOLD);
  const told = [
    dialog,
    ...messages,
    ...invalid.map(({ message }) => message),
    ...actions.map(({ label }) => label),
  ].join("\n");
  // On another page all is new, and a message says more than its first lines.
  const listsAdded = run.isSingle && (before || !hasMoved || messages.length === 0);
  const changed = {
    added: listsAdded ? cut(added, MAX_LINES.added, told) : undefined,
    removed: cut(
      run.isSingle || removed.length <= MAX_LINES.removed ? removed : [],
      MAX_LINES.removed,
      added.map(wordsOfLine).join("\n"),
    ),
  };
  const checked = pressed?.part.element.isConnected ? isTicked(pressed.part) : pressed?.checked;
  const { failure, isStillWriting, hasWritten, question } = reaction;
  const hasChanged = added.length + removed.length > 0;
  const hasEffect = hasMoved || hasWritten || hasChanged || messages.length > 0 || checked !== pressed?.checked;
  const status =
    ending.invalid || isRefused(invalid, reaction, hasChanged)
      ? "invalid"
      : failure !== undefined
        ? "failed"
        : isStillWriting
          ? "pending"
          : "done";
  const reason =
    stop?.message ??
    (question && `The page asked ${JSON.stringify(question)}, and the visitor said no.`) ??
    (run.isSingle ? undefined : { invalid: "Fields were refused.", failed: "A request failed." }[status as string]);
  const notes = [
    ending.invalid && "Nothing was pressed. Fill these fields first.",
    isStillWriting && "The site has not answered yet. Do not press again: read the page later.",
    failure === 0 && "The request got no answer, and may have been carried out. Check before pressing again.",
    !hasEffect &&
      !run.declared?.expect &&
      status === "done" &&
      !reason &&
      !offer.sight?.hasMore &&
      `It was done, and the page shows no change.${ending.link ? ` If it is a text file, read ${ending.link}.` : ""}`,
    revealed.length > actions.length && `${revealed.length - actions.length} more actions have appeared.`,
    offer.sight?.hasMore && MORE_NOTE,
  ].filter(Boolean);
  const outcome = {
    ...(!before && run.pressed && { pressed: run.pressed }),
    status: reason ? "stopped" : status,
    stepsDone: run.done,
    ...(reason && { reason }),
    ...(stop?.candidates.length && { candidates: stop.candidates.map((control) => withId(control, access)) }),
    ...((hasView || run.isSingle) && { url: location.href }),
    ...((before ? hasMoved : run.isSingle) && isSeen(document.title) && { title: shortTitle(document.title) }),
    ...(failure && { httpStatus: failure }),
    ...(messages.length > 0 && { messages }),
    ...(invalid.length > 0 && { invalid }),
    ...(dialog && run.isSingle && { dialog }),
    ...(checked !== pressed?.checked && { checked }),
    ...(notes.length > 0 && { note: notes.join(" ") }),
  };
  const isConfirmed = !!run.declared?.expect && outcome.status === "done";
  const isNew = new Set(added);
  // After a stop, the agent needs the screen as it stands.
  const shown =
    hasMoved || (stop && added.length === 0)
      ? withChromeFolded(lines)
      : withSurroundings(lines, (line) => isNew.has(line));
  const view = !hasView
    ? undefined
    : viewOf(
        shown,
        offer,
        Math.min(maxChars / 2, VIEW_CHARS[run.isSingle ? "single" : isConfirmed ? "confirmed" : "steps"]),
      );
  const whole = {
    ...outcome,
    ...((changed.added || changed.removed) && { changed }),
    ...(actions.length > 0 && { actions }),
    ...(view?.view && { view: view.view + (view.nextCursor ? "\n…" : "") }),
  };
  return jsonLength(whole) <= maxChars ? whole : outcome;
}
