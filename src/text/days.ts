const DAY_MS = 24 * 60 * 60 * 1000;

/** The day that `text` starts with, year first, as YYYY-MM-DD. Not Date.parse, which shifts it by the time zone. */
export function isoDay(text: string | undefined): string | undefined {
  const [, year, month, day] = /^\s*(\d{4})[-/.年]?(\d\d?)[-/.月]?(\d\d?)(?!\d)/.exec(text ?? "") ?? [];
  if (!text || !year || !month || !day || !/^\s*\d{4}(?:\d{4}|\D\d\d?\D\d)/.test(text)) return undefined;
  const date = new Date(Date.UTC(Number(year), Number(month) - 1, Number(day)));
  const isReal = date.getUTCMonth() === Number(month) - 1 && Number(year) > 1000;
  return isReal ? date.toISOString().slice(0, 10) : undefined;
}

/** Whether a day is over, in UTC. Tools ask at each call, so that a snapshot does not depend on when it was made. */
export const hasPassed = (day: string | undefined): boolean => !!day && Date.parse(day) + DAY_MS <= Date.now();
