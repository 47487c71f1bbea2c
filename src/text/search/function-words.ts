import { fold } from "./fold.ts";
import { tokensOf } from "./tokens.ts";

/**
 * Words that frame a question without saying what it is about. A FAQ of ten entries is too small to show by
 * frequency alone that "Do you have parking?" and "Do you have gift cards?" share nothing.
 */
export const FUNCTION_WORDS = {
  en: `a an the and or but if of to in on at for from with by as about into than then so not no is are was were be been am
  do does did have has had can could may might must shall should will would i me my we us our you your he she it its
  they them their his her this that these those there here what which who whom whose when where why how any some much
  many s t don doesn isn aren didn ve ll m re get please way possible want need like also just only very`,
  it: `il lo la i gli le l un uno una e ed o ma se di del dello della dei degli delle dell a ad al allo alla ai agli alle all
  da dal dalla dai in nel nello nella nei nelle nell con su sul sulla sui sulle per tra fra non sono sei siamo siete era
  essere ho hai ha abbiamo avete hanno posso puoi puo possiamo potete possono devo deve si ci c vi mi ti ne io tu noi
  voi mio mia miei tuo tua tuoi suo sua nostro nostra vostro vostra vostri vostre questo questa quello che chi cosa cos
  come dove quando perche quale quali qual quanto quanta quanti quante fare faccio fa fai fate possibile anche vorrei`,
  de: `der die das den dem des ein eine einen einem einer und oder aber wenn von vom zu zum zur in im an am auf für mit bei
  aus nach nicht ist sind war sein habe hat haben kann können muss soll wird werden ich mich mir mein meine meinen wir
  uns sie ihr ihre ihnen du es man was wer wie wo wann warum welche welcher welches gibt viel viele möglich auch`,
  fr: `le la les l un une des du de d et ou mais si à au aux en dans sur pour par avec ne n pas est sont être ai a avez ont
  puis peut peux pouvez dois je j me mon ma mes nous vous votre vos il elle on y ce cette ces c se que qu qui quoi quel
  quelle quels quelles comment quand pourquoi combien faire possible`,
  es: `el la los las un una y o pero si de del a al en con por para no es son está están ser hay tengo tiene tienen puedo
  puede pueden debo yo me mi mis tu tus su sus se lo le este esta qué quién cuál cuáles cómo dónde cuándo cuánto
  cuántos hacer hago posible`,
  pt: `o a os as um uma e ou mas se de do da dos das em no na nos ao com por para não é são está ser há tenho tem posso pode
  devo eu me meu minha você vocês seu sua este esta que quem qual quais como onde quando quanto fazer faço possível`,
  nl: `de het een en of maar als van naar in op aan voor met bij niet is zijn heb heeft hebben kan kunnen moet wordt ik mijn
  we wij je jullie u uw er dit dat wat wie hoe waar wanneer waarom welke hoeveel`,
  ru: `и или а но если в во на с со к по из за от для о у не ли есть это можно могу нужно я мне мой мы вы вас ваш что кто
  как где когда почему зачем какой какая какие сколько`,
  tr: `ve veya ile için bir bu şu mi mu misiniz miyim musunuz var yok ne nedir nasıl nerede neden kim hangi kaç ben siz`,
  ar: `في من على إلى عن مع هل ما ماذا كيف أين متى لماذا كم هو هي هذا هذه أن لا يمكن يمكنني لديكم`,
  hi: `का के की को में से पर है हैं था और या क्या कैसे कहाँ कब क्यों कौन कितना मैं आप हम यह सकता सकते नहीं`,
};
const LANGUAGES = Object.values(FUNCTION_WORDS).map((list) => new Set(fold(list).split(/\s+/)));

/** The same for scripts without spaces. These belong to no other language, so they always apply. */
const UNSPACED = RegExp(
  `请问 請問 [请請] 介[绍紹] [为為]什[么麼] 什[么麼]时候 什[么麼] 怎[么麼][样樣办辦]? 怎[样樣] 如何 是否 是不是 能否 能不能 可不可以 可以 有[没沒]有 需要
  哪[些里裡个個儿]? 多少 一[个個下次些般] [你我您他][们們]? [这這那][个個些] [吗嗎呢吧啊的了是有在和]
  について ください でしょうか (でき|あり|し|され|なり|い)?ま(す|せん)か? ですか? どのように どうやって どう(すれば|したら)(いい|よい)? どのくらい
  どこ いつ なぜ 何 とは [はがをにのでともへ]
  ไหม หรือไม่ อะไร อย่างไร ที่ไหน เมื่อไหร่ ครับ ค่ะ 어떻게 가능[한합][가니][요까다] 무엇 어디 언제 [하되있인]나요 인가요`.replace(
    /\s+/g,
    "|",
  ),
  "g",
);

/** The function words of the language that a text is in, if it shows one. */
export function functionWordsOf(text: string): ReadonlySet<string> | undefined {
  const tokens = tokensOf(fold(text));
  const hits = LANGUAGES.map((list) => tokens.filter((token) => list.has(token)).length);
  const most = Math.max(...hits);
  // Related languages share their shortest words, so only a clear winner counts.
  return most < 2 || hits.indexOf(most) !== hits.lastIndexOf(most) ? undefined : LANGUAGES[hits.indexOf(most)];
}

/**
 * Makes a function that gives a text's other words. It drops only the function words of the languages that `texts`
 * are in, since "die", "war" and "come" mean something in English.
 */
export function contentWordsFor(texts: string[]): (text: string) => string[] {
  const words = new Set([...new Set(texts.map(functionWordsOf))].flatMap((list) => [...(list ?? [])]));
  return (text) => {
    // In Japanese, Chinese function words are parts of others, as 在 is of 在庫.
    const isJapanese = /\p{sc=Hiragana}/u.test(text);
    const content = text.replace(UNSPACED, (word) => (isJapanese && /^(?!何)\p{sc=Han}+$/u.test(word) ? word : " "));
    return tokensOf(content).filter((token) => !words.has(fold(token)));
  };
}
