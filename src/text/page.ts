import { selectAll, selectOne } from "css-select";
import type { AnyNode, Document, Element } from "domhandler";
import { textContent } from "domutils";
import { shortHash } from "../core/hash.ts";
import type { ContentSelectors, PageDocument, Section } from "../core/page-document.ts";
import type { Template } from "./template.ts";

export interface PageDraft {
  page: PageDocument;
}

interface DraftOptions {
  selectors?: ContentSelectors;
  absoluteLinks?: boolean;
}

export function draftPage(root: Document, url: URL, options: DraftOptions = {}): PageDraft {
  const textOf = (node: AnyNode | null) => (node ? textContent(node).replace(/\s+/g, " ").trim() : "");
  const main = selectOne<AnyNode, Element>(options.selectors?.main ?? "main,[role=main]", root) ?? root;
  const sections: Section[] = [];
  let markdown = "";
  for (const block of selectAll<AnyNode, Element>("h1,h2,h3,h4,h5,h6,p,pre,li,dt,td", main)) {
    const level = Number(/^h(\d)/.exec(block.name)?.[1] ?? 0);
    const title = textOf(block);
    const anchor = block.attribs.id ?? title.toLowerCase().replaceAll(" ", "-");
    if (level) sections.push({ anchor, title, level, start: markdown.length, end: 0 });
    markdown += `${level ? `${"#".repeat(level)} ` : ""}${title}\n\n`;
  }
  markdown = markdown.trimEnd();
  for (const [index, section] of sections.entries()) {
    section.end = sections.slice(index + 1).find(({ level }) => level <= section.level)?.start ?? markdown.length;
  }
  const title = textOf(selectOne("h1", main) ?? selectOne("title", root));
  return structuredClone({ page: { path: url.pathname + url.search, title, markdown, sections, jsonLd: [] } });
}

export function finishPage(draft: PageDraft, _template?: Template): PageDocument {
  return draft.page;
}

export function convertPage(
  root: Document,
  url: URL,
  options: DraftOptions & { template?: Template } = {},
): PageDocument {
  return finishPage(draftPage(root, url, options), options.template);
}

export const draftFingerprint = (draft: PageDraft): string => shortHash(draft.page.markdown);
export const draftTextLength = (draft: PageDraft): number => draft.page.markdown.length;
