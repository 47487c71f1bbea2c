import type { Probe } from "../../core/page-pack.ts";
import type { ContentSettings } from "./settings.ts";

/** Bytes of its own prose that make a page an article. */
const MIN_PROSE = 300;
/** A page that says it is an article needs this much less. */
const DECLARED_BONUS = 250;
const MAX_ELEMENTS = 999;

/**
 * An article has more prose of its own than links. Text under a heading that links elsewhere, or that heads one of a
 * row of cards, only stands for another page.
 */
function isArticle(): boolean {
  let score = document.querySelector("article h1,[property^='article:pub']") ? DECLARED_BONUS : 0;
  let isTeaser: unknown;
  const main = document.querySelector("main,[role=main]") ?? document;
  for (const element of [...main.querySelectorAll("h1,h2,h3,p,pre,li>a,dt>a")].slice(0, MAX_ELEMENTS)) {
    if (element.closest("nav,aside,footer")) continue;
    // In bytes, since a Chinese or Japanese character says as much as several letters.
    const size = new TextEncoder().encode(element.textContent).length;
    if (element.matches("h1,h2,h3")) {
      const link = element.closest("a") ?? element.querySelector("a");
      const isAway = link?.href && link.href.split("#")[0] !== location.href.split("#")[0];
      isTeaser = (isAway && !element.matches("h1")) || element.closest("li,article+article,article:has(+article)");
    } else if (element.closest("a")) score -= size / 2;
    else if (!isTeaser) score += size;
  }
  return score > MIN_PROSE;
}

const isHome = ({ base = "/" }: ContentSettings) =>
  location.pathname.replace(/index\.\w+$/, "") + location.search === base;

export const probe: Probe<ContentSettings> = {
  offers: (id, { settings }) =>
    id !== "get_current_article" || settings.articlesListed || (!isHome(settings) && isArticle()),
};
