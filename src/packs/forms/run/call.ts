// The two ends of a call: its arguments and its report.
import { ToolError } from "../../../core/errors.ts";
import type { JsonObject } from "../../../core/json.ts";
import { jsonLength } from "../../../core/paging.ts";
import { quote } from "../../../dom/forms/choices.ts";
import type { Report } from "../../../dom/forms/fill.ts";
import type { LiveForm } from "../../../dom/forms/read.ts";

/** Separates the tool's own argument `extra` from the fields' values, and refuses unknown names. */
export function splitInput({ fields }: LiveForm, input: JsonObject, extra?: string) {
  const keys = fields.map(({ key }) => key);
  const values = new Map(Object.entries(input).filter(([, value]) => value !== null));
  const extraValue = extra === undefined || keys.includes(extra) ? undefined : values.get(extra);
  if (extra && extraValue !== undefined) values.delete(extra);
  const unknown = [...values.keys()].find((key) => !keys.includes(key));
  if (unknown === undefined) return { values, extra: extraValue };
  throw new ToolError(
    "invalid_input",
    `Unknown argument ${quote(unknown)}. Nothing was filled. Arguments: ${keys.join(", ")}.`,
  );
}

/** Drops detail from the end until the report fits, and counts what it dropped. */
export function fitReport(report: Report, room: number): Report & { omitted?: number } {
  const fitted = { ...structuredClone(report), omitted: undefined as number | undefined };
  if (jsonLength(fitted) > room) Object.assign(fitted, { reformatted: undefined, overwritten: undefined });
  while (jsonLength(fitted) > room) {
    const longer = jsonLength(fitted.filled) > jsonLength(fitted.invalid) ? fitted.filled : fitted.invalid;
    if (!longer.pop()) break;
    fitted.omitted = (fitted.omitted ?? 0) + 1;
  }
  return JSON.parse(JSON.stringify(fitted));
}
