// From the model's chances to verdicts. Labels leave out some things that an agent needs, so rules bring those back.
import { headingLevel } from "../../tree.ts";
import { isQuestion } from "../controls.ts";
import { isStockState, MAX_OFFER_LENGTH } from "../offers.ts";
import type { TreeMeasures } from "../survey.ts";
import { type PageParts, type Part, textOfUnit } from "./parts.ts";

/** The least chance at which a unit is kept, by what the landmarks say of it. Clutter costs less than a loss. */
const LEAST_CHANCE = { marked: 0.24, unmarked: 0.4, smallChrome: 0.5, data: 0.1 };
/** If the model finds less content than this, it has not understood the page, or the content is in the replies. */
const LEAST_TEXT = 400;
/** A product's own offer stands within this many units of its title. */
const OFFER_UNITS = 25;
const MAX_OFFER_UNITS = 3;
const MAX_CARD_CHARS = 500;
const MAX_QUESTION_CHARS = 200;

/** The model has seen few pages this short, and takes nearly all of one for content. */
const SHORT_PAGE = 2000;
const INDEX_LINKS = 0.85;
const WHOLE_SHARE = 0.85;
const RUNNING_TEXT = /^(p|ul|ol|li|pre|table|td|th|dt|dd|blockquote)$/;

const levelOf = ({ box }: Part) => headingLevel(box.element);

function keepOffers({ units }: PageParts, { texts }: TreeMeasures): void {
  const titleAt = units.findIndex(({ box, isKept }) => box.titles > 0 && isKept);
  const cards = new Set<Part>();
  const cardOf = (unit: Part) => {
    let card = unit;
    while (card.holder && card.holder.box.text <= MAX_CARD_CHARS) card = card.holder;
    return card;
  };
  for (const unit of units) if (unit.isKept) cards.add(cardOf(unit));
  let own = 0;
  for (const [i, unit] of units.entries()) {
    if (!unit.isMarked || unit.length > 2 * MAX_OFFER_LENGTH) continue;
    const isByTitle = titleAt >= 0 && i > titleAt && i <= titleAt + OFFER_UNITS && own < MAX_OFFER_UNITS;
    if (!isByTitle && (unit.isKept || !cards.has(cardOf(unit)))) continue;
    if (unit.box.prices === 0 && !isStockState(textOfUnit(unit, texts, MAX_OFFER_LENGTH))) continue;
    unit.isKept = true;
    if (isByTitle) own++;
  }
}

/** Running text and rows of data have no holes: a paragraph or a cell stays where nearly all beside it do. */
function keepWholes({ units }: PageParts): void {
  const keptIn = new Map<Part | undefined, number>();
  const wholeOf = (unit: Part) => (RUNNING_TEXT.test(unit.box.element.name) || levelOf(unit) ? unit.holder : undefined);
  for (const unit of units) {
    if (!unit.isKept) continue;
    for (const holder of [unit.holder, unit.holder?.holder])
      keptIn.set(holder, (keptIn.get(holder) ?? 0) + unit.length);
  }
  const isDense = (part?: Part) => !!part && (keptIn.get(part) ?? 0) >= part.box.text * WHOLE_SHARE;
  const lastKept = units.findLastIndex(({ isKept }) => isKept);
  for (const unit of units.slice(
    units.findIndex(({ isKept }) => isKept),
    lastKept,
  )) {
    const whole = !unit.isKept && unit.isMarked && wholeOf(unit);
    if (!whole) continue;
    const isRow = /^(tr|dl)$/.test(whole.box.element.name);
    unit.isKept = isRow ? keptIn.has(whole) : unit.linked < unit.length / 2 && isDense(whole);
  }
}

/** A question keeps its answer, and kept text its heading. */
function keepPairs({ units }: PageParts, { texts }: TreeMeasures): void {
  for (const [i, unit] of units.entries()) {
    const next = units[i + 1];
    if (!next?.isMarked || !unit.isMarked || levelOf(next) || unit.isKept === next.isKept) continue;
    if (levelOf(unit) && next.isKept) unit.isKept = true;
    else if (unit.isKept && unit.length <= MAX_QUESTION_CHARS && isQuestion(texts[unit.box.endText - 1] ?? ""))
      next.isKept = next.linked < next.length / 2;
  }
}

/** On an index or a site map the links are the content, and one is as good as the next. */
function isIndex(units: Part[]): boolean {
  const surplus = units.reduce(
    (sum, { isMarked, linked, length }) => sum + (isMarked ? linked - INDEX_LINKS * length : 0),
    0,
  );
  return surplus > 0;
}

/** In a list of contents or a language switch, which no label can make content. */
function isSignpost(unit: Part): boolean {
  let chrome = unit;
  while (chrome.parent?.isChrome) chrome = chrome.parent;
  const { links, localLinks, translations } = chrome.box;
  return unit.isChrome && links > 0 && localLinks + translations >= links / 2;
}

function leastChanceOf(unit: Part, isShortPage: boolean): number {
  const { isMarked, isChrome, box, holder } = unit;
  if (isSignpost(unit)) return Number.POSITIVE_INFINITY;
  if (isMarked) return box.titles > 0 ? 0 : box.data > 0 ? LEAST_CHANCE.data : LEAST_CHANCE.marked;
  if (!isChrome || box.text >= LEAST_TEXT || (holder?.isChrome && holder.box.text >= LEAST_TEXT))
    return LEAST_CHANCE.unmarked;
  return isShortPage ? Number.POSITIVE_INFINITY : LEAST_CHANCE.smallChrome;
}

export function giveVerdicts(page: PageParts, survey: TreeMeasures, chances: Float32Array): void {
  const { units } = page;
  let kept = 0;
  for (const [i, unit] of units.entries()) {
    unit.isKept = (chances[i] ?? 0) >= leastChanceOf(unit, survey.total.text < SHORT_PAGE);
    if (unit.isKept) kept += unit.length;
  }
  if (kept < LEAST_TEXT || isIndex(units)) for (const unit of units) unit.isKept ||= unit.isMarked;
  keepWholes(page);
  keepOffers(page, survey);
  keepPairs(page, survey);
}
