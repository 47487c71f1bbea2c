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

/** A picker often speaks another language than its page declares. */
const COMMON_LANGUAGES = ["en", "de", "fr", "es", "it", "pt", "nl", "ru", "ja", "zh", "ko"];
const TIME = /\d\d?(:\d\d)+/g;

const lettersOf = (text: string) => wordsOf(text).replace(/\P{L}/gu, "");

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

/** The words for the two halves of the day, such as "am" and "pm". */
function periodNames(language: string): string[][] {
  return [9, 15].map((hour) =>
    [language, ...COMMON_LANGUAGES]
      .flatMap((locale) =>
        new Intl.DateTimeFormat(locale, { hour: "numeric", hour12: true }).formatToParts(new Date(2000, 0, 1, hour)),
      )
      .flatMap(({ type, value }) => (type === "dayPeriod" ? lettersOf(value) : [])),
  );
}

function canSpellTime(text: string, wanted: string, language: string): boolean {
  const [shown, meant] = [text, wanted].map((time) => /(\d\d?)(?:\D?(\d\d))?/.exec(time));
  if (!shown || !meant) return true;
  const letters = lettersOf(text);
  // Some pickers write "2:05p".
  const isSaid = (name: string) => letters.includes(name) || (letters.length === 1 && name === `${letters}m`);
  const half = periodNames(language).findIndex((names) => names.some(isSaid));
  const hour = half < 0 ? Number(shown[1]) : (Number(shown[1]) % 12) + 12 * half;
  return hour === Number(meant[1]) && (shown[2] ?? "00") === meant[2];
}

function canSpellDay(text: string, { year, month, day }: Day, language: string): boolean {
  const numbers = text
    .replace(TIME, "")
    .match(/(?<!\d)\d{1,4}(?!\d)/g)
    ?.map(Number);
  if (!numbers) return true;
  if (numbers.some((number) => number >= 1000 && number !== year)) return false;
  const take = (number: number) => numbers.includes(number) && numbers.splice(numbers.indexOf(number), 1).length > 0;
  // After the year, the month always comes before the day.
  if (numbers.length === 3 && numbers[0] === year) return numbers[1] === month && numbers[2] === day;
  const hasYear = take(year);
  if (!take(day)) return false;
  const words = wordsOf(text).split(" ");
  const lastMonthIn = (names: string[][]) =>
    words.map((word) => 1 + names.findIndex((ofMonth) => ofMonth.includes(word))).findLast(Boolean);
  const named = [language, ...COMMON_LANGUAGES].map((locale) => lastMonthIn(monthNames(locale))).find(Boolean);
  // A word that names no month known here may still be the right one.
  const isUnknownWord = !named && numbers.length === 0 && /\p{L}/u.test(text);
  // Beside a month in numbers, a name is the weekday's.
  const hasMonth = named === month || ((!named || hasYear) && take(month)) || isUnknownWord;
  return hasMonth && (hasYear || numbers.length === 0 || take(year % 100));
}

/** False where `text` is another day or time than `wanted`, YYYY-MM-DD or HH:MM. */
export function canSpell(text: string, wanted: string, language = "en"): boolean {
  const day = parseIsoDay(wanted);
  return day ? canSpellDay(text, day, language) : canSpellTime(text, wanted, language);
}
