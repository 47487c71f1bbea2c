import { frequencyOf, headingShareOf, LISTING, type Postings } from "./format.ts";
import type { Form, QueryTerm } from "./lookup.ts";
import type { IndexReader } from "./reader.ts";

/** What one query may read of the long posting lists, rarest first. The rarest is read whatever its length. */
const MAX_LISTS = 8;
const MAX_LISTED_POSTINGS = 50_000;
const MAX_CANDIDATES = 400;
/** BM25's k1: how soon more occurrences stop counting. */
const SATURATION = 0.7;
/** The share of a term's score that only the form as asked can earn. */
const EXACT_SHARE = 0.2;
const HEADING_BONUS = 0.8;
/** A passage gains from the query's other words standing elsewhere on its page. */
const PAGE_SHARE = 0.1;
const LISTING_FACTOR = 0.25;
/** For each step of standing. */
const CITATION_BONUS = 0.08;
/** Breaks the tie when a query, such as an identifier, fits every translation alike. */
const TRANSLATION_FACTOR = 0.85;
/** A hit that scores under this share of the best is noise. */
const LEAST_SHARE = 0.15;
/** A listing is shown only where no page that it points at does much better. */
const LEAST_LISTING_SHARE = 0.5;

type ReadForm = Form & { postings?: Postings };

export interface Candidate {
  passage: number;
  page: number;
  score: number;
}

export function rarity(count: number, passageCount: number): number {
  // Rounded, because engines may differ in the last bit of a logarithm.
  return Math.fround(Math.log(1 + (passageCount - count + 0.5) / (count + 0.5)));
}

const saturate = (frequency: number) => (frequency * (SATURATION + 1)) / (frequency + SATURATION);

function affordableLists(terms: QueryTerm[]): Set<number> {
  const lists = new Set<number>();
  let postings = 0;
  const long = terms.flatMap(({ forms, weight }) =>
    forms.filter(({ entry }) => entry.list).map(({ entry, kinship }) => ({ entry, worth: weight * kinship ** 2 })),
  );
  for (const { entry } of long.sort((a, b) => a.entry.count / a.worth - b.entry.count / b.worth)) {
    if (lists.size > 0 && (lists.size >= MAX_LISTS || postings + entry.count > MAX_LISTED_POSTINGS)) continue;
    if (!lists.has(entry.list)) postings += entry.count;
    lists.add(entry.list);
  }
  return lists;
}

/**
 * BM25 over the passages that hold any term, with a word's forms counted together. Gives those worth showing, on the
 * pages that `wanted` marks, best first. `factors` are by page.
 */
export async function scorePassages(
  index: IndexReader,
  terms: QueryTerm[],
  wanted?: boolean[],
  factors?: Map<number, number>,
): Promise<Candidate[]> {
  const lists = affordableLists(terms);
  const withPostings = async (form: Form): Promise<ReadForm> =>
    !form.entry.list || lists.has(form.entry.list) ? { ...form, postings: await index.postings(form.entry) } : form;
  const formsByTerm = await Promise.all(terms.map(({ forms }) => Promise.all(forms.map(withPostings))));
  const { passageCount, pageOf, standings, mainPages } = index;
  const { scores, pageScores, addTerm } = createTally(index);
  for (const [i, { weight }] of terms.entries()) addTerm(formsByTerm[i] ?? [], weight);

  let top = 0;
  for (let passage = 0; passage < passageCount; passage++) {
    const own = scores[passage];
    if (!own) continue;
    const page = pageOf[passage] ?? 0;
    const standing = standings[passage] ?? LISTING;
    const factor =
      (standing === LISTING ? LISTING_FACTOR : 1 + CITATION_BONUS * (standing - 1)) *
      (mainPages[page] === page ? 1 : TRANSLATION_FACTOR) *
      (factors?.get(page) ?? 1);
    const score = wanted?.[page] === false ? 0 : (own + PAGE_SHARE * (pageScores[page] ?? 0)) * factor;
    scores[passage] = score;
    if (score > top) top = score;
  }

  return bestOf(scores, top, index);
}

function bestOf(scores: Float32Array, top: number, { standings, pageOf }: IndexReader): Candidate[] {
  const candidates: Candidate[] = [];
  const keepBest = () => candidates.sort((a, b) => b.score - a.score).splice(MAX_CANDIDATES);
  let least = top * LEAST_SHARE;
  for (let passage = 0; passage < scores.length; passage++) {
    const score = scores[passage] ?? 0;
    if (score <= least || (standings[passage] === LISTING && score <= top * LEAST_LISTING_SHARE)) continue;
    // The bar rises as better ones are found, so that a large site's many weak matches cost no object each.
    if (candidates.push({ passage, page: pageOf[passage] ?? 0, score }) < 2 * MAX_CANDIDATES) continue;
    least = keepBest()[0]?.score ?? least;
  }
  keepBest();
  return candidates;
}

/** Shared by all queries, which never wait while they use it. Megabytes for each would set off full collections. */
let workspace = new ArrayBuffer(0);

/** Scores by passage and by page. A page scores, for each term, what its best passage does. */
function createTally({ passageCount, pageOf, standings, mainPages }: IndexReader) {
  const size = passageCount * Float32Array.BYTES_PER_ELEMENT;
  if (workspace.byteLength < 5 * size) workspace = new ArrayBuffer(5 * size);
  const column = (n: number) => new Float32Array(workspace, n * size, passageCount).fill(0);
  const [scores, frequencies, exact, headings] = [column(0), column(1), column(2), column(3)];
  const [pageScores, bestOnPage] = [new Float32Array(mainPages.length), new Float32Array(mainPages.length)];
  const holders = new Uint32Array(workspace, 4 * size, passageCount);

  function addTerm(forms: ReadForm[], weight: number): void {
    let holderCount = 0;
    let spread = 0;
    for (const { entry, kinship, postings } of forms) {
      if (!postings) spread += entry.count * kinship;
      for (let n = 0, passage = 0; postings && n < entry.count; n++) {
        passage += postings.next();
        const posting = postings.next();
        if (!frequencies[passage]) {
          holders[holderCount++] = passage;
          spread += kinship;
        }
        frequencies[passage] = (frequencies[passage] ?? 0) + frequencyOf(posting) * kinship;
        headings[passage] = Math.max(headings[passage] ?? 0, headingShareOf(posting) * kinship);
        if (kinship === 1) exact[passage] = frequencyOf(posting);
      }
    }

    const anyForm = weight * rarity(Math.min(passageCount, spread), passageCount);
    const exactForm = weight * rarity(forms[0]?.entry.count ?? 0, passageCount);
    bestOnPage.fill(0);
    for (let i = 0; i < holderCount; i++) {
      const passage = holders[i] ?? 0;
      const inText =
        (1 - EXACT_SHARE) * anyForm * saturate(frequencies[passage] ?? 0) +
        EXACT_SHARE * exactForm * saturate(exact[passage] ?? 0);
      scores[passage] = (scores[passage] ?? 0) + inText + HEADING_BONUS * anyForm * (headings[passage] ?? 0);
      frequencies[passage] = exact[passage] = headings[passage] = 0;
      const page = pageOf[passage] ?? 0;
      const gain = inText - (bestOnPage[page] ?? 0);
      if (gain <= 0 || standings[passage] === LISTING) continue;
      bestOnPage[page] = inText;
      pageScores[page] = (pageScores[page] ?? 0) + gain;
    }
  }
  return { scores, pageScores, addTerm };
}
