import { pageText } from "../../core/paging.ts";
import type { Question } from "./facts.ts";

/** Cuts an answer, at the end of a paragraph or a word, to `room` characters of JSON. */
export function fitAnswer(question: Question, room: number): Question {
  const { text, nextCursor } = pageText(question.answer, undefined, room);
  return nextCursor ? { ...question, answer: `${text.trimEnd()} …`, truncated: true } : question;
}
