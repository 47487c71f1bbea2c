// Turns a job's values, keyed by what a person would call each field, into a form tool's arguments.
import { best, fit } from "./words.js";

const ISO_DATE = /^(\d{4})-(\d\d)-(\d\d)$/;
const DATE_FORMAT = /\b(?:YYYY|MM|DD)([-/.])(?:MM|DD)\1(?:YYYY|MM|DD)\b/i;

const choicesOf = (schema) =>
  schema.enum?.map((value) => ({ const: value })) ?? (schema.oneOf ?? schema.anyOf)?.filter((one) => "const" in one);

function asDescribed(date, schema) {
  const [, YYYY, MM, DD] = ISO_DATE.exec(date);
  const format = schema.format === "date" ? undefined : DATE_FORMAT.exec(schema.description ?? "")?.[0];
  return format?.toUpperCase().replace(/YYYY|MM|DD/g, (part) => ({ YYYY, MM, DD })[part]) ?? date;
}

function valueFor(schema, value) {
  if (schema.type === "array") return [value].flat().map((one) => valueFor(schema.items ?? {}, one));
  if (Array.isArray(value)) return value.length === 1 ? valueFor(schema, value[0]) : value;
  const choice = best(choicesOf(schema) ?? [], (one) => Math.max(fit(value, one.const), fit(value, one.title)));
  if (choice) return choice.const;
  if (ISO_DATE.test(value)) return asDescribed(value, schema);
  return schema.type === "string" ? String(value) : value;
}

/** A field is known by its name or label, or else by offering the wanted value. */
function fieldFit(label, value, [name, schema]) {
  const byLabel = Math.max(fit(label, name), fit(label, schema.title), fit(label, schema.description));
  const choices = choicesOf(schema.items ?? schema) ?? [];
  const isOffered = choices.some((one) => fit([value].flat()[0], one.title ?? one.const) === 1);
  return byLabel + (isOffered ? 0.5 : 0);
}

/** What this tool can take of the values: its `input`, the labels that are `missing`, and a `score`. */
export function argumentsFor(tool, values) {
  const input = {};
  const missing = [];
  let score = 0;
  for (const [label, value] of Object.entries(values)) {
    const free = Object.entries(tool.inputSchema?.properties ?? {}).filter(([name]) => !(name in input));
    const field = best(free, (candidate) => fieldFit(label, value, candidate));
    if (field) {
      input[field[0]] = valueFor(field[1], value);
      score += 2 + fieldFit(label, value, field);
      continue;
    }
    // Each choice may be a checkbox of its own.
    const checkboxes = free.filter(([, { type }]) => type === "boolean");
    const ticked = [value].flat().map((one) => best(checkboxes, (candidate) => fieldFit(one, true, candidate)));
    if (ticked.includes(undefined)) missing.push(label);
    else for (const [name] of ticked) input[name] = true;
  }
  return { tool, input, missing, score };
}
