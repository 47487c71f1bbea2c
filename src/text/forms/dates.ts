// Dates as pages write them.
import { wordsOf } from "./markup.ts";

export interface Day {
  year: number;
  /** From 1. */
  month: number;
  day: number;
}

/** The letters for day and year are those of English, French, German, Italian and Spanish. */
const NOTATION_PART = /y{2,4}|a{4}|j{4}|m{1,2}|d{1,2}|[jtg]{2}/gi;
const NOTATION = RegExp(`^(?:(?:${NOTATION_PART.source}) ?[-./] ?){2}(?:${NOTATION_PART.source})$`, "i");

export const twoDigits = (number: number): string => `${number}`.padStart(2, "0");
export const isoOf = ({ year, month, day }: Day): string =>
  `${`${year}`.padStart(4, "0")}-${twoDigits(month)}-${twoDigits(day)}`;

/** The day that `text` starts with, written as YYYY-MM-DD. */
export function parseIsoDay(text: string): Day | undefined {
  const [year = 0, month = 0, day = 0] = /^(\d{4})-(\d\d)-(\d\d)(?!\d)/.exec(text)?.slice(1).map(Number) ?? [];
  const exists = month >= 1 && month <= 12 && new Date(Date.UTC(year, month - 1, day)).getUTCDate() === day;
  return exists ? { year, month, day } : undefined;
}

/** Whether `text` is a hint such as `dd/mm/yyyy`. */
export const isNotation = (text: string): boolean => NOTATION.test(text.trim());

export function inNotation({ year, month, day }: Day, notation: string): string {
  return notation.trim().replace(NOTATION_PART, (part) => {
    if (part.length === 4) return `${year}`;
    if (/^y/i.test(part)) return twoDigits(year % 100);
    const number = /^m/i.test(part) ? month : day;
    return part.length === 1 ? `${number}` : twoDigits(number);
  });
}

/** False where the numbers in `text` are those of another day or time than `wanted`, YYYY-MM-DD or HH:MM. */
export function canSpell(text: string, wanted: string): boolean {
  const date = parseIsoDay(wanted);
  if (!date) {
    const [shown, meant] = [text, wanted].map((time) => /(\d\d?)\D?(\d\d)/.exec(time));
    return !shown || !meant || (Number(shown[1]) % 12 === Number(meant[1]) % 12 && shown[2] === meant[2]);
  }
  const numbers = text.match(/(?<!\d)\d{1,4}(?!\d)/g)?.map(Number);
  if (!numbers) return true;
  const dayAt = numbers.indexOf(date.day);
  const hasMonth = /\p{L}/u.test(text) || numbers.some((number, at) => at !== dayAt && number === date.month);
  return dayAt >= 0 && hasMonth && numbers.every((number) => number < 1000 || number === date.year);
}

function monthNames(language: string): string[][] {
  const formats = [language, "en"].flatMap((locale) =>
    // With a day beside it, a month takes the form that it has in a date.
    (["long", "short"] as const).map((month) => new Intl.DateTimeFormat(locale, { month, day: "numeric" })),
  );
  return Array.from({ length: 12 }, (_, month) =>
    formats
      .flatMap((format) => format.formatToParts(new Date(2000, month, 15)))
      .flatMap(({ type, value }) => (type === "month" && /\p{L}/u.test(value) ? wordsOf(value) : [])),
  );
}

/** Returns a reader of dates that leave no doubt: the year comes first, or the month has its name. */
export function dayReader(language: string): (text: string) => Day | undefined {
  const names = monthNames(language);
  return (text) => {
    const [year, month, day] = /(\d{4})\D{1,2}(\d\d?)\D{1,2}(\d\d?)(?!\d)/.exec(text)?.slice(1).map(Number) ?? [];
    const words = wordsOf(text).split(" ");
    // The last, since a weekday comes first, and Spanish "mar" is both Tuesday and March.
    const named = words.map((word) => names.findIndex((ofMonth) => ofMonth.includes(word))).findLast((at) => at >= 0);
    if (named === undefined) return year && month && day ? parseIsoDay(isoOf({ year, month, day })) : undefined;
    const number = (digits: RegExp) => Number(digits.exec(text)?.[0] ?? 0);
    const found = { year: number(/\d{4}/), month: named + 1, day: number(/(?<!\d)\d\d?(?!\d)/) };
    return found.year ? parseIsoDay(isoOf(found)) : undefined;
  };
}
