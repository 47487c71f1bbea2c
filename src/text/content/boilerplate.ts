import type { PageDraft } from "../draft.ts";
import type { Block } from "../emit/blocks.ts";
import { blockKey, isLinks, regionKey, SHORT_TEXT, slotKey, type Template } from "../template.ts";
import { isPrice, MAX_OFFER_LENGTH } from "./offers.ts";

/** Repeated text in the middle of a page is a label or a value, unless there is this much of it. */
const LONG_RUN = 150;
const MAX_NOTICE_LENGTH = 250;
const MAX_BLOCKS_ABOVE = 12;
const CLOSING_NOTICE =
  /©|\(c\) ?\d{4}|^copyright\b|all rights reserved|^powered by\b|\blast (?:modified|updated?|edited)\b.{0,20}\d|zuletzt (?:geändert|aktualisiert)|dernière (?:modification|mise à jour)|última (?:modificación|actualización)|最終更新|最后更新|^(?:was|is) this (?:page |article )?(?:helpful|useful)/i;

const LEGAL_PAGE = /copyright|licen[cs]e|legal|impr(?:int|essum)/i;

/** The blocks of a page that are not its content: the site's template, and what its edges show to be chrome. */
export function findBoilerplate(draft: PageDraft, template: Template | undefined): Set<Block> {
  const dropped = new Set<Block>();
  if (draft.isChosen) return dropped;
  if (template?.version === 1) {
    dropTemplate(draft.blocks, template, dropped);
    dropRegions(draft.blocks, template, dropped);
  }
  dropEdges(draft, dropped);
  // A page that is nothing but template is the one place where that text is the content.
  const hasContent = draft.blocks.some((block) => !dropped.has(block) && block.kind <= 0);
  return hasContent || !template
    ? dropped.size < draft.blocks.length
      ? dropped
      : new Set()
    : findBoilerplate(draft, undefined);
}

function dropTemplate(blocks: Block[], template: Template, dropped: Set<Block>): void {
  const repeated = new Set(template.blocks);
  const linkSlots = new Set(template.linkSlots);
  const total = blocks.reduce((sum, block) => sum + block.length, 0);
  const isRepeated = (block: Block) =>
    repeated.has(blockKey(block)) ||
    (isLinks(block) && linkSlots.has(slotKey(block)) && (block.length < total / 2 || block.length < SHORT_TEXT * 2));
  let run: Block[] = [];
  let isAtStart = true;
  for (const block of blocks) {
    if (isRepeated(block)) {
      run.push(block);
      continue;
    }
    const isBeforeTitle = block.kind === 1 || (isAtStart && block.kind > 0);
    // A heading or a label at the end of the run introduces the page's own text.
    while (!isBeforeTitle && isLabel(run.at(-1), isAtStart)) run.pop();
    const isSubstantial = run.some(isLinks) || run.reduce((sum, { length }) => sum + length, 0) >= LONG_RUN;
    if (isAtStart || isBeforeTitle || isSubstantial) for (const part of run) dropped.add(part);
    run = [];
    isAtStart = false;
  }
  for (const part of run) dropped.add(part);
  keepParentHeadings(blocks, dropped);
}

function dropRegions(blocks: Block[], template: Template, dropped: Set<Block>): void {
  if (template.regions.length === 0) return;
  const keys = blocks.map(regionKey);
  for (const region of template.regions) {
    const inside = blocks.filter((_, index) => keys[index] === region);
    const prose = inside.reduce((sum, block) => sum + block.length - block.linked, 0);
    if (prose <= MAX_NOTICE_LENGTH && !inside.some(({ kind }) => kind === 1))
      for (const block of inside) dropped.add(block);
  }
}

/** A repeated heading stays if the page has headings of its own under it. */
function keepParentHeadings(blocks: Block[], dropped: Set<Block>): void {
  let keptLevel = 0;
  for (const block of blocks.toReversed()) {
    if (block.kind <= 0) continue;
    if (block.kind > 1 && block.kind < keptLevel) dropped.delete(block);
    keptLevel = dropped.has(block) ? Math.min(keptLevel, block.kind) : block.kind;
  }
}

const isLabel = (block: Block | undefined, isAtStart: boolean) =>
  !!block && (block.kind > (isAtStart ? 1 : 0) || (!isAtStart && block.length < SHORT_TEXT && !isLinks(block)));

/** Trails of links above the title, and notices that close the page. */
function dropEdges({ blocks, markdown, metadata }: PageDraft, dropped: Set<Block>): void {
  const textOf = (index: number) => markdown.slice(blocks[index]?.start, blocks[index + 1]?.start).trim();
  const titleAt = blocks.findIndex((block) => block.kind === 1 && !dropped.has(block));
  const above = blocks.slice(0, Math.max(titleAt, 0));
  if (
    above.length <= MAX_BLOCKS_ABOVE &&
    above.every((block) => isLinks(block) || dropped.has(block) || block.length < MAX_NOTICE_LENGTH)
  ) {
    for (const [index, block] of above.entries()) {
      const isPageId =
        block.kind === 0 &&
        /^\S+$/.test(textOf(index)) &&
        metadata.titles.some((title) => title.startsWith(textOf(index).replaceAll("\\", "")));
      // A long list is a grid of products or posts, and no trail.
      if (
        (isLinks(block) && block.length < MAX_NOTICE_LENGTH && !isPrice(textOf(index).slice(-MAX_OFFER_LENGTH))) ||
        isPageId
      )
        dropped.add(block);
    }
  }
  if (LEGAL_PAGE.test(metadata.titles.join())) return;
  for (let index = blocks.length - 1; index > Math.max(titleAt, 0); index--) {
    const block = blocks[index];
    if (!block || dropped.has(block)) continue;
    // In the same container as the text before it, it is that text's last paragraph.
    const standsApart =
      block.slot !== blocks[index - 1]?.slot || /^\**(?:©|copyright\b|this page\b)/i.test(textOf(index));
    if (block.kind !== 0 || block.length > MAX_NOTICE_LENGTH || !standsApart || !isNotice(textOf(index))) break;
    dropped.add(block);
  }
}

/** A table, a list or a picture's credit may use the same words. */
const isNotice = (markdown: string) => !/^(?:[|>#:]|- |\d+\. |!\[)/.test(markdown) && CLOSING_NOTICE.test(markdown);
