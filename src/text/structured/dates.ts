const DAY_MS = 24 * 60 * 60 * 1000;

/** The day of an ISO date or time, as YYYY-MM-DD. */
export function dayOf(text: string | undefined): string | undefined {
  const [, year, month = "", day = ""] = /^(\d{4})-(\d\d?)-(\d\d?)(?!\d)/.exec(text ?? "") ?? [];
  return year && `${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`;
}

/** Whether a day is over, in UTC. Tools ask at each call, so that a snapshot does not depend on when it was made. */
export const hasPassed = (day: string | undefined): boolean => !!day && Date.parse(day) + DAY_MS <= Date.now();
