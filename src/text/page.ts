import type { Document } from "domhandler";
import { ToolError } from "../core/errors.ts";
import type { PageDocument, Section } from "../core/page-document.ts";
import { decodePath } from "../core/paths.ts";
import { findBoilerplate } from "./content/boilerplate.ts";
import { chooseTitle } from "./content/title.ts";
import { type DraftOptions, draftPage, draftTextLength, type PageDraft } from "./draft.ts";
import type { Block } from "./emit/blocks.ts";
import type { SectionStart } from "./emit/outline.ts";
import type { Template } from "./template.ts";

export { draftFingerprint, draftPage, draftTextLength, type PageDraft } from "./draft.ts";

/** A page's main content, sections and metadata. `root` is left as it is. Throws for a streamed not-found page. */
export function convertPage(
  root: Document,
  url: URL,
  options: DraftOptions & { template?: Template } = {},
): PageDocument {
  const draft = draftPage(root, url, options);
  if (draft.metadata.isNotFound) throw new ToolError("not_found", `The site has no page at ${decodePath(draft.path)}.`);
  return finishPage(draft, options.template);
}

export function finishPage(draft: PageDraft, template?: Template): PageDocument {
  const { markdown, sections } = withoutBlocks(draft, findBoilerplate(draft, template));
  const { description, image, lang, date, jsonLd, hyphenated } = draft.metadata;
  const leftOut = percentLeftOut(draft);

  return {
    path: draft.path,
    title: chooseTitle(draft.metadata, sections, template?.siteNames) || decodePath(draft.path),
    ...(description && { description }),
    ...(image && { image }),
    ...(lang && { lang }),
    ...(date && { date }),
    markdown,
    sections,
    jsonLd,
    ...(leftOut && { leftOut }),
    ...(hyphenated && { hyphenated }),
  };
}

/** Less than this, in characters and as a share of the page's text, is the usual trimming. */
const MUCH = { chars: 200, share: 0.4 };

function percentLeftOut(draft: PageDraft): number | undefined {
  const { leftOut = 0 } = draft;
  const share = leftOut / (leftOut + draftTextLength(draft));
  return leftOut >= MUCH.chars && share >= MUCH.share ? 10 * Math.min(9, Math.round(10 * share)) : undefined;
}

function withoutBlocks(draft: PageDraft, dropped: Set<Block>): Pick<PageDocument, "markdown" | "sections"> {
  const parts: string[] = [];
  const kept: SectionStart[] = [];
  /** For each block, how much has been taken out up to its end. */
  const shifts: number[] = [];
  let keptFrom = 0;
  let removed = 0;
  let next = 0;
  for (const [index, block] of draft.blocks.entries()) {
    const end = draft.blocks[index + 1]?.start ?? draft.markdown.length;
    for (let section = draft.sections[next]; section && section.start < end; section = draft.sections[++next]) {
      if (!dropped.has(block)) kept.push({ ...section, start: section.start - removed });
    }
    if (dropped.has(block)) {
      parts.push(draft.markdown.slice(keptFrom, block.start));
      removed += end - block.start;
      keptFrom = end;
    }
    shifts.push(removed);
  }
  const markdown = [...parts, draft.markdown.slice(keptFrom)].join("").trimEnd();
  const sections = kept.map(({ limit, ...section }) => ({
    ...section,
    end: Math.min(markdown.length, limit ? limit.offset - (shifts[limit.block] ?? 0) : markdown.length),
  }));
  closeSections(sections);
  return { markdown, sections };
}

/** A section ends no later than where the next one of its level, or a higher one, starts. */
function closeSections(sections: Section[]): void {
  const open: Section[] = [];
  for (const section of sections) {
    for (let last = open.at(-1); last && last.level >= section.level; last = open.at(-1)) {
      last.end = Math.min(last.end, section.start);
      open.pop();
    }
    open.push(section);
  }
}
