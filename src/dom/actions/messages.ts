// What a page tells its visitor about the last thing they did.

import { hash32 } from "../../core/hash.ts";
import { shorten } from "../../core/shorten.ts";
import { WIDGET_TAG } from "../../core/widget.ts";
import { complaintsAbout, type FieldNote, pageComplaint } from "../forms/complaints.ts";
import { findForms } from "../forms/find.ts";
import { readLiveForm } from "../forms/read.ts";
import { rootsUnder } from "../forms/roots.ts";
import { isDrawn } from "../forms/visibility.ts";

const MAX_MESSAGE_CHARS = 300;
/** A longer text is a part of the page that is kept up to date, not a message. */
const MAX_REGION_CHARS = 1000;
const MAX_FORMS = 20;
const MESSAGE = `[role=alert],[role=status],[aria-live]:not([aria-live=off]),[class*=toast i],[class*=snackbar i],[class*=flash],
.alert,.notice,.message,.messages,.notification,.error,.success,.errorlist,[class*=-message],[class*=-notice],[class*=-error]`;
/** Routers announce each new title to screen readers. */
const ANNOUNCER = "[id*=announcer],[class*=announcer],[id*=live-region],[class*=a11y i]";

/** By element. Of nested ones, the innermost that say anything. */
export function shownMessages(): Map<Element, string> {
  const found = rootsUnder(document)
    .flatMap((root) => [...root.querySelectorAll<HTMLElement>(MESSAGE)])
    .filter(
      (at) => isDrawn(at) && !at.matches(`form,html,body,${ANNOUNCER}`) && !at.querySelector("input,textarea,select"),
    )
    .filter((at) => at.textContent.length < MAX_REGION_CHARS && /\p{L}/u.test(at.innerText ?? ""))
    .filter((at) => (at.getRootNode() as ShadowRoot).host?.localName !== WIDGET_TAG);
  const innermost = found.filter((at) => !found.some((other) => other !== at && at.contains(other)));
  return new Map(innermost.map((at) => [at, shorten(at.innerText, MAX_MESSAGE_CHARS)]));
}

/** What a form says of itself may be a standing hint, which is no news if it was there before a press. */
export const hintsInForms = (): number[] =>
  [...shownMessages()].flatMap(([at, text]) =>
    at.closest("form") && !at.closest("[role=alert],[role=status],[class*=error i],[class*=success i]")
      ? hash32(text)
      : [],
  );

/** The fields that the page marks as wrong. */
export const markedFields = (): FieldNote[] =>
  findForms([])
    .slice(0, MAX_FORMS)
    .flatMap(({ element }) => complaintsAbout(readLiveForm(element), pageComplaint));
