import type { SurveyedSite } from "../../../core/pack.ts";
import type { PageDocument, Section } from "../../../core/page-document.ts";
import { decodePath } from "../../../core/paths.ts";
import { remembered } from "../../../core/site-memory.ts";
import { markdownToPlainText } from "../../../text/plain-text.ts";
import { fitAnswer } from "../answer.ts";
import { keyOf, type Question } from "../facts.ts";
import { MAX_PER_PAGE, type MarkedQuestion } from "./page-finding.ts";
import { groupBy, type SurveyedPage } from "./surveyed-page.ts";
import { markdownOfValue } from "./text.ts";
import { asksForAnswer, isQuestion, MAX_QUESTION_CHARS, namesFaq, withoutLabel } from "./wording.ts";

export const MAX_QUESTIONS = 2000;
const MAX_ANSWER_CHARS = 2400;
/** On a static host a browser downloads all the answers, so many answers are each kept shorter. */
const ALL_ANSWERS_CHARS = 1_000_000;
/** Fewer question headings than this, or than a quarter of all, are an article's rhetoric, unless the page calls itself a FAQ. */
const FAQ_HEADINGS = 3;

const letters = (text: string) => keyOf(text).replace(/[^\p{L}\p{N}]+/gu, "");
const sourceOf = ({ path }: PageDocument, anchor?: string) => path + (anchor ? `#${encodeURI(anchor)}` : "");

function structuredQuestions({ things }: SurveyedPage): MarkedQuestion[] {
  return things.flatMap(({ thing }) => {
    if (!thing.is(/^Question$/)) return [];
    const question = thing.text("name", MAX_QUESTION_CHARS) ?? thing.text("text", MAX_QUESTION_CHARS);
    const value = thing.things("acceptedAnswer")[0]?.strings("text")[0] ?? thing.strings("acceptedAnswer")[0];
    const answer = markdownOfValue(value ?? "", thing.page);
    return question && answer ? { question, answer } : [];
  });
}

/** Finds the section that shows a question. Undefined where the page's main content does not show it. */
function locator(page: PageDocument): (question: MarkedQuestion) => string | undefined {
  const { markdown, sections } = page;
  const ids = new Set(sections.flatMap(({ anchor, aliases = [] }) => [anchor, ...aliases]));
  const parts = [undefined, ...sections].map((section, i) => ({
    anchor: section?.anchor,
    text: letters(markdownToPlainText(markdown.slice(section?.start, sections[i]?.start))),
  }));
  return ({ question, id }) => {
    const wanted = letters(question);
    const part = parts.find(({ text }) => text.startsWith(wanted)) ?? parts.find(({ text }) => text.includes(wanted));
    return part && sourceOf(page, id && ids.has(id) ? id : part.anchor);
  };
}

function markedQuestions(surveyed: SurveyedPage): Question[] {
  const { page, finding } = surveyed;
  const structured = structuredQuestions(surveyed);
  if (structured.length + finding.questions.length === 0) return [];
  const locate = locator(page);
  return [
    ...structured.map((found) => ({ ...found, source: locate(found) ?? page.path })),
    // Markup that is hidden, or lies in a menu or in what the owner removes, is not the site's answer.
    ...finding.questions.flatMap(({ id, ...found }) => {
      const source = locate({ ...found, id });
      return source ? { ...found, source } : [];
    }),
  ];
}

/** A line in bold, or one that starts like "Q:". */
const MARKED_LINE = /^(?:\*\*.+\*\*[？?]?|\**(?:Q|问|問)\s?\d{0,3}\s?[:：.．、].+?) *$/gm;

/** Many FAQs are plain paragraphs. So are interviews, which is why the page must call itself a FAQ. */
function paragraphQuestions(page: PageDocument): Question[] {
  const { markdown, sections } = page;
  const lines = [...markdown.matchAll(MARKED_LINE)].filter(([line]) => isQuestion(line) && !/\{#|\]\(/.test(line));
  return lines.slice(0, MAX_PER_PAGE).flatMap(({ 0: line, index }, i) => {
    const next = sections.findIndex(({ start }) => start > index);
    const end = Math.min(lines[i + 1]?.index ?? markdown.length, sections[next]?.start ?? markdown.length);
    const answer = markdown.slice(index + line.length, end).trim();
    const { anchor } = sections.at(next < 0 ? -1 : next - 1) ?? {};
    const source = sourceOf(page, next === 0 ? undefined : anchor);
    return answer && !answer.startsWith(": ") ? { question: markdownToPlainText(line).trim(), answer, source } : [];
  });
}

function headingQuestions(page: PageDocument): { questions: Question[]; isFaq: boolean } {
  const { markdown } = page;
  const headings = page.sections.filter(({ level }) => level <= 6);
  const asked = new Set(headings.filter(({ title }) => isQuestion(title)));
  const isNamed = [decodePath(page.path), page.title, ...headings.map(({ title }) => title)].some(namesFaq);
  if (isNamed && asked.size === 0) {
    const questions = paragraphQuestions(page);
    return { questions, isFaq: questions.length > 0 };
  }
  const isLeaf = (section: Section, i: number) => (headings[i + 1]?.start ?? section.end) >= section.end;
  // In a list of questions, a heading that states a problem is one too.
  const isMostlyAsked = asked.size >= FAQ_HEADINGS && asked.size >= 0.75 * headings.filter(isLeaf).length;
  const levels = new Set([...asked].map(({ level }) => level));

  const questions = headings.flatMap((section, i) => {
    if (!asked.has(section) && !(isMostlyAsked && levels.has(section.level) && isLeaf(section, i))) return [];
    const next = headings[i + 1];
    const end = next && asked.has(next) ? Math.min(next.start, section.end) : section.end;
    const [, heading = "", answer = ""] = /^(.*)\n([\s\S]*)/.exec(markdown.slice(section.start, end).trim()) ?? [];
    // A heading that links to another page introduces a teaser.
    if (!answer || /^#+ \[.*\]\([^)#]+\)( \{#.*\})?$/.test(heading)) return [];
    return { question: section.title, answer: answer.trim(), source: sourceOf(page, section.anchor) };
  });
  const isFaq = isNamed || questions.length >= Math.max(FAQ_HEADINGS, headings.length / 4);
  return { questions: isFaq ? questions : questions.filter(({ question }) => asksForAnswer(question)), isFaq };
}

/** The site's questions and answers, the surest first. None unless the site has a FAQ of some kind. */
export function findQuestions(site: SurveyedSite<unknown>, pages: SurveyedPage[]): Question[] {
  const perPage = pages.map((surveyed) => {
    const marked = markedQuestions(surveyed);
    const { questions, isFaq } = remembered(site, "headings", surveyed.page, () => headingQuestions(surveyed.page));
    const all = [...marked, ...questions].map((found) => ({ ...found, question: withoutLabel(found.question) }));
    // Structured data mostly repeats what the page shows.
    const distinct = groupBy(all, ({ question }) => letters(question)).map(([first]) => first);
    return { distinct, isFaq: isFaq || marked.length > 0 };
  });
  if (!perPage.some(({ isFaq }) => isFaq)) return [];

  const found = perPage.sort((a, b) => Number(b.isFaq) - Number(a.isFaq)).flatMap(({ distinct }) => distinct);
  const kept = groupBy(found, ({ question, answer }) => `${letters(question)} ${letters(answer.slice(0, 300))}`)
    .map(([first]) => first)
    .slice(0, MAX_QUESTIONS);
  const room = Math.min(MAX_ANSWER_CHARS, Math.floor(ALL_ANSWERS_CHARS / kept.length));
  return kept.map((question) => fitAnswer(question, room));
}
