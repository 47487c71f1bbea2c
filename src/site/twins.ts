const PAGE_EXTENSION = /\.(x?html?|shtml|php|aspx?|jsp)$/i;

/** The address of a page's Markdown, as llmstxt.org names it. */
export function twinOf(path: string): string {
  const end = path.search(/[?#]|$/);
  return `${path.slice(0, end)}${path[end - 1] === "/" ? "index.html" : ""}.md${path.slice(end)}`;
}

/** The other addresses at which agents look for it: `/guide/install.md`, and `/guide/index.md` for a folder. */
export function shortTwinsOf(pathname: string): string[] {
  const folder = pathname.replace(/(?<=\/)index\.html$/, "");
  if (!folder.endsWith("/")) return pathname.endsWith(".html") ? [pathname.replace(/html$/, "md")] : [];
  return [`${folder}index.md`, ...(folder === "/" ? [] : [`${folder.slice(0, -1)}.md`])];
}

/** The page paths that an address ending in `.md` may stand for, best first. None for any other address. */
export function pagesOfTwin(pathname: string): string[] {
  if (!pathname.endsWith(".md")) return [];
  const stem = pathname.slice(0, -".md".length);
  if (stem.endsWith("/")) return [stem];
  const folder = stem.replace(/[^/]*$/, "");
  if (stem.endsWith("/index.html")) return [folder, stem];
  if (stem.endsWith("/index")) return [folder, `${stem}.html`, stem];
  return PAGE_EXTENSION.test(stem) ? [stem] : [stem, `${stem}.html`, `${stem}/`];
}

/** What an address given to the read tool may mean, in the order to try: agents pass on the links of llms.txt. */
export function readingsOf(url: URL): URL[] {
  const pages = pagesOfTwin(url.pathname).map((pathname) => Object.assign(new URL(url), { pathname }));
  // `/notes.md` may be a real file; `/notes.html.md` and `/notes/.md` hardly are.
  const stem = url.pathname.slice(0, -".md".length);
  return stem.endsWith("/") || PAGE_EXTENSION.test(stem) ? [...pages, url] : [url, ...pages];
}
