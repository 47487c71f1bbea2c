import type { Probe } from "../../core/page-pack.ts";
import type { ContentSettings } from "./settings.ts";

/** An article has more prose of its own than links. What follows a heading that links elsewhere is only a teaser. */
function isArticle(): boolean {
  // A page that says it is an article needs less prose to be believed.
  let score = document.querySelector("article h1,[property^='article:pub']") ? 0 : -300;
  let isTeaser = false;
  const main = document.querySelector("main,[role=main]") ?? document;
  for (const element of [...main.querySelectorAll("h1,h2,h3,p,pre,li>a")].slice(0, 999)) {
    const link = element.closest("a") ?? element.querySelector("a");
    const { length } = element.textContent;
    if (element.closest("nav,aside,footer")) continue;
    if (element.localName[0] === "h") isTeaser = !!link?.href && link.pathname !== location.pathname;
    else if (element.closest("a")) score -= length / 2;
    else if (!isTeaser) score += length;
  }
  return score > 50;
}

const isHome = ({ base = "/" }: ContentSettings) =>
  location.pathname.replace(/index\.\w+$/, "") + location.search === base;

export const probe: Probe<ContentSettings> = {
  offers: (id, { settings }) =>
    id !== "get_current_article" || settings.articlesListed || (!isHome(settings) && isArticle()),
};
