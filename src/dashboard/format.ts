export const number = (value: number): string => value.toLocaleString("en");

export const counted = (count: number, noun: string): string => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

export const roughly = (value: number): string =>
  value.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 2 });

export function percent(part: number, whole: number): string {
  return whole === 0 ? "–" : (part / whole).toLocaleString("en", { style: "percent", maximumFractionDigits: 1 });
}

export function duration(ms: number | null): string {
  if (ms === null) return "–";
  return ms < 1000 ? `${number(ms)}\u00a0ms` : `${(ms / 1000).toFixed(1)}\u00a0s`;
}

export const dateTime = (time: string | number): string =>
  new Date(time).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });

/** Takes seconds since 1970. */
export const day = (time: number): string =>
  new Date(time * 1000).toLocaleString("en-GB", { day: "numeric", month: "long" });

/** Days are counted in UTC, so they are named in UTC. Hours are shown in local time. */
export function spanLabel(start: number, step: number): string {
  const options: Intl.DateTimeFormatOptions =
    step < 86_400 ? { hour: "numeric", minute: "2-digit" } : { month: "short", day: "numeric", timeZone: "UTC" };
  return new Date(start * 1000).toLocaleString("en", options);
}

export const readerLink = (path: string): string => `#reader?${new URLSearchParams({ path })}`;

const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const;

export function ago(time: string | number): string {
  const seconds = (Date.now() - new Date(time).getTime()) / 1000;
  const [unit, length] = UNITS.find(([, least]) => seconds >= least) ?? [];
  return unit && length ? `${counted(Math.floor(seconds / length), unit)} ago` : "less than a minute ago";
}
