import type { OwnerAnswer } from "../../core/pack.ts";
import { shorten } from "../../core/shorten.ts";
import type { CallContext } from "../../core/tool.ts";
import { markdownToPlainText } from "../../text/plain-text.ts";
import { termsOfQuery } from "../../text/search/question.ts";
import { kinship } from "../../text/search/word-forms.ts";

const MAX_SNIPPET_CHARS = 600;
/** The share of both texts' telling words that they must have in common. */
const LEAST_OVERLAP = 0.6;
const SAME_WORD = 0.7;

const subjectOf = (text: string) =>
  termsOfQuery(text).flatMap((term) => (term.isSubject ? term.text.replace(/ies$/, "y") : []));

/** The answer that the owner wrote for this very question, as a result. It may be on no page. */
export function ownersResult(
  wordings: string[],
  { data, origin, base, access }: CallContext,
  endings: ReadonlySet<string>,
) {
  if (!data) return [];
  const asked = wordings.map(subjectOf);
  const [best] = (data as OwnerAnswer[])
    .map((entry) => {
      const own = subjectOf(entry.question);
      const overlaps = asked.map((words) => {
        const shared = own.filter((form) => words.some((word) => kinship(word, form, endings) >= SAME_WORD)).length;
        return shared / (words.length + own.length - shared || 1);
      });
      return { ...entry, url: new URL(entry.source ?? base, origin), overlap: Math.max(0, ...overlaps) };
    })
    .filter(({ overlap, url }) => overlap >= LEAST_OVERLAP && !access.isExcluded(url))
    .sort((a, b) => b.overlap - a.overlap);
  return best
    ? [
        {
          url: best.url.href,
          title: best.question,
          snippet: shorten(markdownToPlainText(best.answer), MAX_SNIPPET_CHARS),
        },
      ]
    : [];
}
