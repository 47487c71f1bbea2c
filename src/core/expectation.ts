// Whether a page, or a reply, shows the success that an owner described.

import { type Address, pathMatcher } from "./paths.ts";
import { hasPhrase, wordsIn } from "./phrases.ts";
import { shorten } from "./shorten.ts";
import type { Expectation } from "./steps.ts";

const MAX_SAID_CHARS = 400;
/** Punctuation makes no difference, since a page may render what was typed. */
const holds = (shown: string, text: string) =>
  wordsIn(text).length > 0 ? hasPhrase(shown, text) : shown.includes(text);

/** What is missing, as the end of a sentence. Undefined where nothing is. */
export function missOf({ text, url }: Expectation, shown: string, address: Address): string | undefined {
  if (text && !holds(shown, text)) return `the site does not say ${JSON.stringify(shorten(text, 100))}`;
  return url && !pathMatcher([url])(address) ? `the address is not ${shorten(url, 100)}` : undefined;
}

export const unconfirmed = (miss: string, said: string): string =>
  `Success is not confirmed: ${miss}. ${said && `It says: ${JSON.stringify(shorten(said, MAX_SAID_CHARS))}. `}Check before repeating the call.`;
