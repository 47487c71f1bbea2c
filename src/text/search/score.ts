import { frequencyOf, headingShareOf, LISTING, type VarintReader } from "./format.ts";
import type { Form, QueryTerm } from "./lookup.ts";
import type { Entry, IndexReader } from "./reader.ts";

/** What one query may read of the long posting lists, rarest first. The rarest is read whatever its length. */
const MAX_LISTS = 8;
const MAX_LISTED_POSTINGS = 50_000;
/** BM25's k1: how soon more occurrences stop counting. */
const SATURATION = 0.7;
/** The share of a term's score that only the form as asked can earn. */
const EXACT_SHARE = 0.2;
const HEADING_BONUS = 0.8;
/** A passage gains from the query's other words standing elsewhere on its page. */
const PAGE_SHARE = 0.1;
const LISTING_FACTOR = 0.25;
const CITATION_BONUS = 0.08;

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

/** BM25 over the passages that hold any term, with a word's forms counted together. In passage order. */
export async function scorePassages(index: IndexReader, terms: QueryTerm[]): Promise<Candidate[]> {
  const { passageCount, pageStarts, standings } = index;
  const lists = affordableLists(terms);
  const isRead = ({ list }: Entry) => !list || lists.has(list);
  const withPostings = async (form: Form): Promise<Form & { postings?: VarintReader }> =>
    isRead(form.entry) ? { ...form, postings: await index.postings(form.entry) } : form;
  const formsByTerm = await Promise.all(terms.map(({ forms }) => Promise.all(forms.map(withPostings))));

  const column = () => new Float32Array(passageCount);
  const [scores, frequencies, exact, headings] = [column(), column(), column(), column()];
  const pageScores = new Float32Array(pageStarts.length);

  for (const [i, forms] of formsByTerm.entries()) {
    const holders: number[] = [];
    let unread = 0;
    let spread = 0;
    for (const { entry, kinship, postings } of forms) {
      if (!postings) unread += entry.count * kinship;
      for (let n = 0, passage = 0; postings && n < entry.count; n++) {
        passage += postings.next();
        const posting = postings.next();
        if (!frequencies[passage]) {
          holders.push(passage);
          spread += kinship;
        }
        frequencies[passage] = (frequencies[passage] ?? 0) + frequencyOf(posting) * kinship;
        headings[passage] = Math.max(headings[passage] ?? 0, headingShareOf(posting) * kinship);
        if (kinship === 1) exact[passage] = frequencyOf(posting);
      }
    }

    const weight = terms[i]?.weight ?? 0;
    const anyForm = weight * rarity(Math.min(passageCount, spread + unread), passageCount);
    const exactForm = weight * rarity(forms[0]?.entry.count ?? 0, passageCount);
    const bestOnPage = new Map<number, number>();
    for (const passage of holders) {
      const inText =
        (1 - EXACT_SHARE) * anyForm * saturate(frequencies[passage] ?? 0) +
        EXACT_SHARE * exactForm * saturate(exact[passage] ?? 0);
      scores[passage] = (scores[passage] ?? 0) + inText + HEADING_BONUS * anyForm * (headings[passage] ?? 0);
      const page = index.pageOf(passage);
      if (standings[passage] !== LISTING && inText > (bestOnPage.get(page) ?? 0)) bestOnPage.set(page, inText);
      frequencies[passage] = exact[passage] = headings[passage] = 0;
    }
    for (const [page, best] of bestOnPage) pageScores[page] = (pageScores[page] ?? 0) + best;
  }

  const candidates: Candidate[] = [];
  for (let passage = 0, page = 0; passage < passageCount; passage++) {
    const own = scores[passage];
    if (!own) continue;
    while ((pageStarts[page + 1] ?? Infinity) <= passage) page++;
    const score = own + PAGE_SHARE * (pageScores[page] ?? 0);
    const standing = standings[passage] ?? LISTING;
    const factor = standing === LISTING ? LISTING_FACTOR : 1 + CITATION_BONUS * (standing - 1);
    candidates.push({ passage, page, score: score * factor });
  }
  return candidates;
}
