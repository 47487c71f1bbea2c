import { fold } from "./fold.ts";
import { functionWordsOf } from "./function-words.ts";
import { type Term, termsOf, tokensOf } from "./tokens.ts";

const MAX_TERMS = 128;
/** A site's text seldom asks, so these would pass for rare, telling words. */
export const ASKING_WORDS = new Set(
  fold(
    "how what why when where which who whom whose do does did can could should would i my me we you your there " +
      "wie was warum wann wo wer welche welcher welches ich kann quoi pourquoi quel quelle quels quelles je " +
      "qué cómo cuál cuándo dónde quién puedo cosa quale quali quando dove chi posso qual onde quem hoe wat waarom " +
      "как что почему когда где кто какой какие nasıl neden nedir nerede hangi كيف ماذا لماذا متى أين هل " +
      "क्या कैसे क्यों कब कहाँ कौन 什么 什麼 怎么 怎麼 如何 哪 谁 誰 吗 嗎 何",
  ).split(" "),
);
/** In a sentence, these fit any subject. Among keywords they may be the subject, as `make` and `find` are. */
const VAGUE_WORDS = new Set(
  `make find see use give take tell know let put go choose keep happen happens come work try all several every each
  another other different something everything one two often whether`.split(/\s+/),
);
const VAGUE_UNSPACED = /方法|やり方|教えて|したい|する|から|ください|ですか|ますか|[办辦]法|怎[样樣]|请问/g;
/** An answer names the measure that a question asks for: "how many" is answered by "the number of". */
const MEASURES = new Map(
  Object.entries({ many: "number", long: "time", big: "size", large: "size", often: "interval", fast: "speed" }),
);
const ASKING_WEIGHT = 0.3;
const FRAMING_WEIGHT = 0.4;
const MEASURE_WEIGHT = 0.6;

export interface AskedTerm extends Term {
  /** It says what the query is about. The other words only make it a sentence, and weigh less. */
  isSubject: boolean;
}

export function termsOfQuery(query: string): AskedTerm[] {
  const termsIn = (text: string) => tokensOf(text).flatMap(termsOf);
  const functionWords = functionWordsOf(query);
  const unframed = termsIn(query.replace(VAGUE_UNSPACED, " ")).map(({ text }) => text);
  const isFraming = (text: string) =>
    !unframed.includes(text) || (!!functionWords && (functionWords.has(text) || VAGUE_WORDS.has(text)));

  const terms = new Map<string, AskedTerm>();
  const measure = MEASURES.get(/\bhow (\w+)/.exec(fold(query))?.[1] ?? "");
  for (const { text, weight } of termsIn(query)) {
    const share = ASKING_WORDS.has(text) ? ASKING_WEIGHT : isFraming(text) ? FRAMING_WEIGHT : 1;
    if (weight * share > (terms.get(text)?.weight ?? 0))
      terms.set(text, { text, weight: weight * share, isSubject: share === 1 });
  }
  if (measure && !terms.has(measure)) terms.set(measure, { text: measure, weight: MEASURE_WEIGHT, isSubject: false });
  return [...terms.values()].slice(0, MAX_TERMS);
}
