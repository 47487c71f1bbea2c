import { isoDay } from "../../../text/days.ts";
import { lastWord, type Thing } from "../../../text/structured/things.ts";

const MIDNIGHT = /^0?0:00(?::00)?(?![:\d])/;
/** How Google's guide for local businesses says that a day is closed. */
const CLOSED_ALL_DAY = /\b0?0:00(?::00)? ?- ?0?0:00(?::00)?\b/g;

function periodOf(hours: Thing): string {
  const [from, through] = [isoDay(hours.text("validFrom")), isoDay(hours.text("validThrough"))];
  if (from && through) return from === through ? `on ${from}` : `from ${from} to ${through}`;
  return from ? `from ${from}` : through ? `until ${through}` : "";
}

function describe(hours: Thing): string[] {
  const [opens, closes] = [hours.text("opens"), hours.text("closes")];
  const days = hours.strings("dayOfWeek").map(lastWord).join(", ");
  const period = periodOf(hours);
  // For schema.org, a place is closed where `opens` is missing.
  const isClosed = !opens || (MIDNIGHT.test(opens) && MIDNIGHT.test(closes ?? ""));
  if (!opens && (closes || !(days || period))) return [];
  const times = isClosed ? "closed" : closes ? `${opens}-${closes}` : `from ${opens}`;
  return [[days, times, period].filter(Boolean).join(" ")];
}

/** A place's opening hours as one text, or nothing. */
export function hoursOf(thing: Thing): string[] {
  const all = [
    ...thing.strings("openingHours").map((hours) => hours.replace(CLOSED_ALL_DAY, "closed")),
    ...[...thing.things("openingHoursSpecification"), ...thing.things("specialOpeningHoursSpecification")].flatMap(
      describe,
    ),
  ];
  return all.length > 0 ? [all.join("; ")] : [];
}
