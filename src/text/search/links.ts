const LINK = /(?<!!)\[((?:[^[\]\\\n]|\\.){1,500})\]\(([^\s)]*)\)/g;
const PAGE_CITATION = 0.05;
const CITATION_STEPS = [1, 2.5, 4.5, 9, 18];

export function linkTargets(markdown: string): string[] {
  return [...markdown.matchAll(LINK)].map(([, , target = ""]) => target);
}

export function linkTextLength(markdown: string): number {
  let length = 0;
  if (markdown.includes("](")) for (const [, label = ""] of markdown.matchAll(LINK)) length += label.length;
  return length;
}

/**
 * Rates a page's section, given its ids, from 1 to 6 by the other pages that link to it, and a little by those that link to its page.
 * Of two entries that fit a query, the one that the site cites is the one people want.
 */
export function standingsOf(pages: { path: string; links: string }[]): (path: string, ids: string[]) => number {
  const counts = new Map<string, number>();
  for (const { path, links } of pages) {
    const cited = new Set<string>();
    for (const target of links.split("\n")) {
      const [page = ""] = target.split("#", 1);
      if (page !== path) cited.add(page).add(target);
    }
    for (const target of cited) counts.set(target, (counts.get(target) ?? 0) + 1);
  }
  return (path, ids) => {
    const toSection = ids.reduce((most, id) => Math.max(most, counts.get(`${path}#${id}`) ?? 0), 0);
    const citations = toSection + (counts.get(path) ?? 0) * PAGE_CITATION;
    return 1 + CITATION_STEPS.filter((step) => citations >= step).length;
  };
}
