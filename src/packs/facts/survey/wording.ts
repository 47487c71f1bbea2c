import type { PageDocument } from "../../../core/page-document.ts";
import { decodePath } from "../../../core/paths.ts";
import { fold } from "../../../text/search/fold.ts";
import { functionWordsOf } from "../../../text/search/function-words.ts";
import { ASKING_WORDS } from "../../../text/search/question.ts";
import { tokensOf } from "../../../text/search/tokens.ts";

export const MAX_QUESTION_CHARS = 300;

const QUESTION_MARK = /[？؟\u037e፧]|\?(?![\w=<])|[α-ω]\s?;$/u;
const QUESTION_LABEL = /^(Q|问|問|质问|質問)\s?\d{0,3}\s?[:：.．、]/;
/** Chinese and Japanese headings often ask without a mark. */
const UNMARKED = /[吗嗎呢]$|(ます|です|の)か。?$|如何|怎[么麼样樣]|什[么麼]|是否|能否|多少|多久|哪[些里裡个個]/;
/** `empty?` is a method, and `Questions?` a slogan. */
const SENTENCE = /\p{L}.*\s.*\p{L}|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Hangul}]{2}/u;

export function isQuestion(text: string): boolean {
  if (text.length > MAX_QUESTION_CHARS || !SENTENCE.test(text)) return false;
  return QUESTION_MARK.test(text) || QUESTION_LABEL.test(text) || UNMARKED.test(text);
}

/** A visitor's question has a word that asks, or speaks of "I". "Ready to go?" and "No account yet?" ask the visitor. */
export function asksForAnswer(question: string): boolean {
  const words = tokensOf(fold(question));
  const isEnglish = /^[ -~’]*$/.test(question) && functionWordsOf(question)?.has("the") !== false;
  return (
    !isEnglish ||
    /^(?:is|are|will|has)\b/i.test(question) ||
    words.some((word) => ASKING_WORDS.has(word) && !/^your?$/.test(word))
  );
}

export const withoutLabel = (question: string): string => question.replace(QUESTION_LABEL, "").trim();

const FAQ_NAME =
  /\bfaqs?\b|frequently.asked|\bq&a\b|domande.frequenti|häufige?.(gestellte.)?fragen|questions.fréquentes|foire.aux.questions|preguntas.frecuentes|perguntas.frequentes|veelgestelde|частые.вопросы|常[见見][问問][题題]|[问問]答|[帮幫]助中心|よくある(ご)?質問|자주.묻는/i;
const ABOUT_NAME =
  /^(contact(.?us|o|os|s|ez.nous)?|contatt(i|o|aci)|contato|kontakt|impressum|imprint|about(.?(us|me))?|chi.s(iamo|ono)|über.(uns|mich)|[aà].propos|sobre(.nosotros|.nós|.m[ií])?|quiénes.somos|контакты|о.нас|[联聯][系絡繫](我[们們]|方式)?|[关關][于於](我[们們]?)?|お問い?合わ?せ|会社概要)$/i;

export const namesFaq = (text: string): boolean => FAQ_NAME.test(text);

/** A page on which the site says who it is or how to reach it. */
export function isAboutPage({ path, title }: PageDocument): boolean {
  const name = decodePath(path)
    .replace(/(\/index)?\.\w+$|\/$/, "")
    .split("/")
    .at(-1);
  return [name, title.split(/ [-|–·] /)[0]].some((text) => ABOUT_NAME.test(text ?? ""));
}
