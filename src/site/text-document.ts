import type { PageDocument, Section } from "../core/page-document.ts";
import { decodePath } from "../core/paths.ts";
import { codeFences } from "./fences.ts";

/** A plain text file, as it is. */
export function textDocument(text: string, url: URL): PageDocument {
  const title = decodePath(url.pathname.slice(url.pathname.lastIndexOf("/") + 1));
  return { path: url.pathname + url.search, title, markdown: text, sections: [], jsonLd: [] };
}

/** A Markdown file as it is, with a section for each `#` heading. */
export function markdownDocument(markdown: string, url: URL): PageDocument {
  const fences = codeFences(markdown).reverse();
  const sections: Section[] = [];
  const open: Section[] = [];
  const uses = new Map<string, number>();
  for (const { index: start, 1: marks = "", 2: heading = "" } of markdown.matchAll(/^(#{1,6}) (.*)/gm)) {
    while ((fences.at(-1)?.end ?? Number.POSITIVE_INFINITY) <= start) fences.pop();
    if ((fences.at(-1)?.start ?? start) < start) continue;
    const [title = "", id] = heading.trim().split(/ \{#([^\s{}]+)\}$/);
    const slug =
      title
        .toLowerCase()
        .match(/[\p{L}\p{M}\p{N}_]+/gu)
        ?.join("-") ?? "section";
    const repeats = uses.get(slug) ?? 0;
    uses.set(slug, repeats + 1);
    const anchor = id ?? (repeats > 0 ? `${slug}-${repeats}` : slug);
    const section = { anchor, title, level: marks.length, start, end: markdown.length };
    for (const ended of open.splice(open.findLastIndex(({ level }) => level < section.level) + 1)) ended.end = start;
    open.push(section);
    sections.push(section);
  }
  const file = textDocument(markdown, url);
  return { ...file, title: sections[0]?.title ?? file.title, sections };
}
