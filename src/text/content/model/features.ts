// What the first forest knows of each unit. A change here needs `npm run train`.
import { headingLevel, remembering } from "../../tree.ts";
import { type Box, proseOf, type TreeMeasures } from "../survey.ts";
import { type PageParts, type Part, textOfUnit } from "./parts.ts";
import { type Table, TableWriter } from "./trees.ts";
import { namesOf, nameWords, PAGE_TYPES, pageWords, textWords } from "./words.ts";

export interface Vocabulary {
  names: Map<string, number>;
  texts: Map<string, number>;
  /** For each of `PAGE_TYPES`. */
  pages: Map<string, number>[];
}

export const WIDTH = 82;
export const LEAD_CHARS = 70;
/** Unlinked text of this length is a paragraph. */
const PROSE_CHARS = 80;
const HOLDER_LEVELS = 3;
const TAGS = new Map(
  "p div ul ol li table td pre dt dd blockquote figcaption".split(" ").map((tag, i) => [tag, i + 1]),
);

type Range = { least: number; most: number; mean: number };

function rangeOf(words: string[], weights: Map<string, number>): Range {
  let [least, most, sum] = [0, 0, 0];
  for (const word of words) {
    const weight = weights.get(word) ?? 0;
    least = Math.min(least, weight);
    most = Math.max(most, weight);
    sum += weight;
  }
  return { least, most, mean: sum / (words.length || 1) };
}

/** How strongly the page's own words speak for each type. */
export const typeScores = (words: string[], { pages }: Vocabulary): number[] =>
  PAGE_TYPES.map((_, type) => words.reduce((sum, word) => sum + (pages[type]?.get(word) ?? 0), 0));

/** The box whose own paragraphs, and at half weight those one level further in, hold most prose. */
function proseCore({ units }: PageParts): Box | undefined {
  const scores = new Map<Part, number>();
  for (const unit of units) {
    const prose = unit.length - unit.linked;
    if (prose < PROSE_CHARS || unit.isChrome) continue;
    const near = unit.children.length > 0 ? unit : (unit.holder ?? unit);
    scores.set(near, (scores.get(near) ?? 0) + prose);
    if (near.holder) scores.set(near.holder, (scores.get(near.holder) ?? 0) + prose / 2);
  }
  let best: [Part, number] | undefined;
  for (const entry of scores) if (entry[1] > (best?.[1] ?? 0)) best = entry;
  return best?.[0].box;
}

/** For each part, what the names say from the page's top down to it, and how many like it stand around. */
function inheritedOf({ parts }: PageParts, names: Map<string, number>) {
  const rangeOfNames = remembering((text) => rangeOf(nameWords(text), names));
  const found = new Map<
    Part | undefined,
    { own: Range; near: number; least: number; most: number; sum: number; kind: string; alike: number; card?: Box }
  >();
  const counts = new Map<string, number>();
  const kinds = parts.map(({ box }) => namesOf(box.element));
  for (const kind of kinds) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  for (const [i, part] of parts.entries()) {
    const [kind = "", outer] = [kinds[i], found.get(part.parent)];
    const own = rangeOfNames(kind);
    const count = counts.get(kind) ?? 0;
    const isCard = !outer?.card && count > 2 && part.children.length > 0 && kind.includes(" ");
    found.set(part, {
      own,
      kind,
      near: (outer?.near ?? 0) / 2 + own.least + own.most,
      least: Math.min(outer?.least ?? 0, own.least),
      most: Math.max(outer?.most ?? 0, own.most),
      sum: (outer?.sum ?? 0) + own.least + own.most,
      alike: count,
      card: isCard ? part.box : outer?.card,
    });
  }
  return found;
}

export function firstFeatures(page: PageParts, survey: TreeMeasures, url: URL, vocabulary: Vocabulary): Table {
  const { units } = page;
  const { total, texts } = survey;
  const types = typeScores(pageWords(survey, url), vocabulary);
  const inherited = inheritedOf(page, vocabulary.names);
  const core = proseCore(page);
  const title =
    units.find(({ box, isMarked }) => box.titles > 0 && isMarked) ?? units.find(({ box }) => box.titles > 0);
  const titleAt = title ? units.indexOf(title) : -1;
  const marked = units.reduce((sum, unit) => sum + (unit.isMarked ? unit.length : 0), 0);
  const markedProse = units.reduce(
    (sum, { isMarked, length, linked }) => sum + (isMarked && length - linked >= PROSE_CHARS ? length : 0),
    0,
  );
  const leads = units.map((unit) => textOfUnit(unit, texts, LEAD_CHARS));
  const uses = new Map<string, number>();
  for (const lead of leads) uses.set(lead, (uses.get(lead) ?? 0) + 1);
  const seen = new Set<string>();
  const out = new TableWriter(units.length, WIDTH);
  let heading = { words: rangeOf([], vocabulary.texts), at: 0, level: 0 };
  let [markedBefore, worstHeading] = [0, 0];

  function writeBox(box: Box | undefined): void {
    out.share(box?.text ?? 0, total.text);
    out.count(box?.text ?? 0);
    out.share(box?.linked ?? 0, box?.text ?? 0);
    out.count(box ? (box.text / (box.containers + 1)) | 0 : 0);
    out.count(box?.images ?? 0);
    out.count(box?.prices ?? 0);
  }

  for (const [i, unit] of units.entries()) {
    const { box, length, linked } = unit;
    const [lead = "", names] = [leads[i], inherited.get(unit)];
    const level = headingLevel(box.element);
    const words = rangeOf(textWords(lead), vocabulary.texts);
    if (level) heading = { words, at: i, level };
    if (level && i > titleAt) worstHeading = Math.min(worstHeading, words.mean);
    out.startRow(i);

    out.count(length);
    out.share(linked, length);
    out.count(box.links);
    out.count(box.endText - box.firstText);
    out.plain(TAGS.get(box.element.name) ?? 0);
    out.plain(level);
    out.plain(/[.!?。！？]["”)]?$/.test(texts[box.endText - 1]?.slice(-2) ?? ""));
    out.plain(box.prices > 0);
    out.plain(box.data > 0);
    out.plain(unit.children.length > 0);
    out.count(uses.get(lead) ?? 0);
    out.plain(seen.has(lead));
    seen.add(lead);
    for (const range of [words, heading.words]) {
      out.signed(range.least);
      out.signed(range.most);
      out.signed(range.mean);
    }
    out.signed(worstHeading);
    out.count(i - heading.at);
    out.plain(heading.level);

    out.plain(unit.isMarked);
    out.plain(unit.isChrome);
    out.plain(unit.inMain);
    out.share(unit.article?.text ?? 0, marked);
    out.plain(!!unit.article?.titles);
    out.share(unit.titled?.text ?? 0, total.text);
    out.share(unit.titled?.text ?? 0, core?.text ?? 0);
    out.share(box.start, total.text);
    out.share(markedBefore, marked);
    out.signed(title ? i - titleAt : -128);
    out.count(title ? Math.max(0, box.start - title.box.start) : 0);
    out.plain(!core || box.start < core.start ? 0 : box.start < core.start + core.text ? 1 : 2);
    out.count(core ? Math.max(0, core.start - box.start, box.start - core.start - core.text) : 0);
    if (unit.isMarked) markedBefore += length;

    out.signed(names?.own.least ?? 0);
    out.signed(names?.own.most ?? 0);
    out.signed((names?.near ?? 0) / 2);
    out.signed(names?.least ?? 0);
    out.signed(names?.most ?? 0);
    out.signed((names?.sum ?? 0) / 4);
    out.count(names?.alike ?? 0);
    writeBox(names?.card);
    for (let holder = unit.holder, step = 0; step < HOLDER_LEVELS; holder = holder?.holder, step++)
      writeBox(holder?.box);
    for (const other of [units[i - 1], units[i + 1]]) {
      out.count(other?.length ?? 0);
      out.share(other?.linked ?? 0, other?.length ?? 0);
      out.plain(other?.holder === unit.holder);
    }

    for (const score of types) out.signed(score / 2);
    out.count(marked);
    out.count(units.length);
    out.share(markedProse, marked);
    out.share(core?.text ?? 0, marked);
    out.share(core ? proseOf(core) : 0, proseOf(total));
    out.count(total.prices);
    out.count(total.data);
    out.plain(total.mains > 0);
  }
  return out.table;
}
