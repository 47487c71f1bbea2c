// The labelled pages of ../shared/extraction, split by host.
import { createHash } from "node:crypto";
import { pathToFileURL } from "node:url";
import { sharedPath } from "../../test/support/shared.js";

export const { pages, visibleText, words, overlap } = await import(pathToFileURL(sharedPath("extraction/score.mjs")));

/** One host in this many is kept aside. */
const KEPT_ASIDE = 4;

/** A few pages come with no address. */
export const addressOf = ({ id, url }) => new URL(URL.canParse(url) ? url : `https://${id}.invalid/`);

/** A number for the page's site, so that one site's pages are never on both sides of a split. */
export function hostNumber(page) {
  const host = addressOf(page).hostname.replace(/^www\./, "");
  return createHash("sha256").update(host).digest().readUInt32BE(0);
}

/** No rule, word or weight comes from these pages. They only tell whether the rest carry over. */
export const isKeptAside = (page) => hostNumber(page) % KEPT_ASIDE === 0;
