import { isoDay } from "../days.ts";
import type { Emitted } from "../emit/emitter.ts";
import { markdownToPlainText } from "../plain-text.ts";

const MAX_BYLINE_LENGTH = 120;
const NUMERIC_DATE = /\d{4}[-/.年]\d\d?[-/.月]\d\d?日?/;
const WORDED_DATE =
  /(?:(\d\d?)(?:st|nd|rd|th|er|\.)? (?:de |of )?(\p{L}{3,12})\.?|(\p{L}{3,12})\.? (\d\d?)(?:st|nd|rd|th)?),? (?:de )?(\d{4})/u;
/** What else a byline says. A line with other words may give the date of anything. */
const BYLINE_WORDS =
  /^\P{L}*$|\b(?:by|posted|published|written|min read|von|par|por|publi\p{L}+|veröffentlicht)\b|[·•|]|投稿|公開|发布/iu;
const CHANGE_WORDS = /updat|modif|edited|aktualis|actualiz|mis à jour|更新/i;

/** The date in a line of plain text next to the page's title, for the many blogs that mark it up in no way. */
export function bylineDate({ markdown, blocks }: Emitted, lang: string | undefined): string | undefined {
  const title = blocks.findIndex(({ kind }) => kind === 1);
  if (title < 0) return undefined;
  for (const index of [title - 1, title + 1, title + 2]) {
    const block = blocks[index];
    if (block?.kind && index > title) break;
    if (!block || block.length > MAX_BYLINE_LENGTH) continue;
    const text = markdownToPlainText(markdown.slice(block.start, blocks[index + 1]?.start));
    const [written, day] = dateIn(text, lang) ?? [];
    if (written && BYLINE_WORDS.test(text.replace(written, "")) && !CHANGE_WORDS.test(text)) return day;
  }
  return undefined;
}

function dateIn(text: string, lang: string | undefined): [written: string, day: string | undefined] | undefined {
  if (!/\d{4}/.test(text)) return undefined;
  const numeric = NUMERIC_DATE.exec(text)?.[0];
  if (numeric) return [numeric, isoDay(numeric)];
  const [written, dayFirst, monthSecond, monthFirst, daySecond, year] = WORDED_DATE.exec(text) ?? [];
  const word = (monthFirst ?? monthSecond)?.toLowerCase();
  if (!written || !word) return undefined;
  for (const locale of [lang?.split("-")[0] ?? "en", "en"]) {
    const format = new Intl.DateTimeFormat(locale, {
      day: "numeric",
      month: "long",
      timeZone: "UTC",
      calendar: "gregory",
    });
    for (let month = 1; month <= 12; month++) {
      const name = format.formatToParts(Date.UTC(2000, month - 1)).find(({ type }) => type === "month")?.value;
      if (name?.toLowerCase().startsWith(word)) return [written, isoDay(`${year}-${month}-${dayFirst ?? daySecond}`)];
    }
  }
  return undefined;
}
