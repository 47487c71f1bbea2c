// Taking the tab to another page on an agent's behalf.

import { otherHostsIn } from "../core/action-urls.ts";
import type { PageContext } from "../core/page-pack.ts";
import { decodePath } from "../core/paths.ts";
import { shorten } from "../core/shorten.ts";
import { isAnswering } from "./answering.ts";
import { asOwn } from "./gate/cause.ts";
import { QUESTIONS } from "./questions.ts";
import { inPageLanguage } from "./ui.ts";
import { until } from "./until.ts";
import { leadToNextPage, visit } from "./visit.ts";

/** A result that has not left the page when a full load begins is often lost. */
const HEAD_START_MS = 100;
const MAX_ANSWER_MS = 2000;
const MAX_QUOTED_CHARS = 120;
export const SEARCH_BOX = "[type=search],[role=searchbox],[name=q],[name=s],search *,[role=search] *";

export type Doubt = "mayWrite" | "otherSite" | "ownPage";

export const shownAddress = (url: URL): string =>
  url.origin === location.origin ? decodePath(url.pathname) + url.search : url.href;

export const textIn = (field: HTMLElement): string => `${Reflect.get(field, "value") ?? field.innerText ?? ""}`;

/** Why the visitor has to be asked before this address is opened, as far as the address itself tells. */
export function doubtAbout(url: URL, { access }: Pick<PageContext, "access">): Doubt | undefined {
  if (url.origin !== location.origin) return "otherSite";
  if (access.mayWrite(url)) return "mayWrite";
  // Twice, since one address is often carried inside another.
  const carried = decodePath(decodePath(url.pathname + url.search + url.hash));
  return otherHostsIn(carried, location.host).length > 0 ? "otherSite" : undefined;
}

/** What the visitor has typed in this page and may not have saved. Search terms are no loss. */
export function unsavedText(): string | undefined {
  const isUnsaved = (field: HTMLElement) =>
    field.isConnected &&
    !!field.ownerDocument.defaultView &&
    !field.matches(SEARCH_BOX) &&
    textIn(field).trim() !== "" &&
    textIn(field) !== Reflect.get(field, "defaultValue");
  const field = [...visit.typed.keys()].findLast(isUnsaved);
  return field && (field.matches("[type=password]") ? "•••" : shorten(textIn(field), MAX_QUOTED_CHARS));
}

export function unsavedWarning(): string {
  const text = unsavedText();
  return text ? `${inPageLanguage(QUESTIONS).unsaved} “${text}”` : "";
}

export async function askBeforeLeaving({ confirm }: PageContext): Promise<void> {
  const description = unsavedWarning();
  if (description) await confirm({ kind: "read", title: inPageLanguage(QUESTIONS).leave, description });
}

/** `warning` adds to the reason, so that one prompt serves for both. */
export function askToOpen(url: URL, doubt: Doubt, { confirm }: PageContext, warning = ""): Promise<void> {
  const words = inPageLanguage(QUESTIONS);
  const description = `${words[doubt]} ${warning}`.trim();
  return confirm({ kind: "open", title: words.open, description, sendsTo: shownAddress(url) + url.hash });
}

/** Loads another page once the running tool has had time to answer. The visitor's Allow lets the agent read it. */
export function loadSoon(url: URL, { isAllowed = false } = {}): void {
  const load = () => {
    if (isAllowed) visit.isLed = false;
    else leadToNextPage();
    location.assign(url);
  };
  asOwn(() => until(() => !isAnswering(), MAX_ANSWER_MS).then(() => asOwn(() => setTimeout(load, HEAD_START_MS))));
}
