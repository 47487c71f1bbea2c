// Which days the page's calendars show.
import { type Day, dayReader, isoOf } from "../../../text/forms/dates.ts";
import { isSeen } from "../visibility.ts";

/** Fewer days than this are no calendar. */
const MONTH_DAYS = 28;
const CELLS = "td,[role=gridcell],[class*=day i],[data-day],[data-date]";
const DATE_ATTRIBUTES = ["data-day", "data-date", "data-value", "title", "aria-label", "datetime"];

export interface DayCell {
  day: Day;
  cell: Element;
}

/** Calendars that write no date out in their cells. */
const LIBRARIES: Record<string, { cells: string; timeOf(cell: Element): number }> = {
  "bootstrap-datepicker": {
    cells: ".datepicker-days td[data-date]",
    timeOf: (cell) => Number(cell.getAttribute("data-date")),
  },
  "jQuery UI": {
    cells: ".ui-datepicker-calendar td:not(.ui-datepicker-other-month)",
    timeOf(cell) {
      // Only the days on offer name their month, counted from 0.
      const named = cell.closest("table")?.querySelector<HTMLElement>("[data-month]:not(.ui-datepicker-other-month)");
      return Date.UTC(Number(named?.dataset.year), Number(named?.dataset.month), Number(cell.textContent));
    },
  },
};

function libraryDay(cell: Element): Day | undefined {
  const library = Object.values(LIBRARIES).find(({ cells }) => cell.matches(cells));
  const date = new Date(library?.timeOf(cell) ?? Number.NaN);
  const day = date.getUTCDate();
  return day ? { year: date.getUTCFullYear(), month: date.getUTCMonth() + 1, day } : undefined;
}

export const languageOf = (page: Document): string =>
  Intl.DateTimeFormat.supportedLocalesOf(/^[a-z]{2,3}\b/i.exec(page.documentElement.lang) ?? [])[0] ?? "en";

/** The days on show, in whichever calendar. */
export function dayCells(page: Document): DayCell[] {
  const readDay = dayReader(languageOf(page));
  return [...page.querySelectorAll(CELLS)].flatMap((cell) => {
    if (!/^\s*\d\d?\s*$/.test(cell.textContent)) return [];
    const target = cell.querySelector("button,a") ?? cell;
    const texts = [cell, target].flatMap((at) => DATE_ATTRIBUTES.flatMap((name) => at.getAttribute(name) ?? []));
    const day = texts.map(readDay).find(Boolean) ?? libraryDay(cell);
    // A calendar that is closing takes no more presses.
    const isLive = day && isSeen(cell) && getComputedStyle(cell.parentElement ?? cell).pointerEvents !== "none";
    return isLive ? { day, cell: target } : [];
  });
}

/** The days that the open calendar shows, by their ISO dates. `foreign` cells are another calendar's. */
export function shownDays(page: Document, foreign?: Set<Element>): Map<string, DayCell> {
  const own = dayCells(page).filter(({ cell }) => !foreign?.has(cell));
  const days = new Map(own.map((shown) => [isoOf(shown.day), shown]));
  return days.size >= MONTH_DAYS ? days : new Map();
}
