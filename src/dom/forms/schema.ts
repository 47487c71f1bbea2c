// The values that a field takes, as JSON Schema.
import type { JsonSchema } from "../../core/json.ts";
import type { Choice, Field } from "../../text/forms/fields.ts";
import { attributeOf } from "./elements.ts";
import { choiceNames, isSwitch, NOTATIONS } from "./values.ts";

/** Past either limit a schema shows examples, and a wrong guess is answered with the nearest choices. */
const MAX_LISTED_CHOICES = 50;
const MAX_LISTED_CHARS = 1200;
const EXAMPLES = 3;
const MAX_PATTERN_CHARS = 300;

const FORMATS: Record<string, string> = { email: "email", url: "uri", date: "date" };
function numberIn(control: Element, name: string): number | undefined {
  const number = Number.parseFloat(attributeOf(control, name) ?? attributeOf(control, `aria-value${name}`) ?? "");
  return Number.isFinite(number) ? number : undefined;
}

function choiceSchema(choices: Choice<Element>[]): JsonSchema {
  const names = [...new Set(choiceNames(choices))];
  if (names.length === 0) return { type: "string" };
  if (names.length <= MAX_LISTED_CHOICES && `${names}`.length <= MAX_LISTED_CHARS)
    return { type: "string", enum: names };
  return {
    type: "string",
    description: `One of ${names.length} choices, such as ${names.slice(0, EXAMPLES).join("; ")}`,
  };
}

function numberSchema({ type, control }: Field<Element>): JsonSchema {
  const minimum = numberIn(control, "min") ?? (type === "range" ? 0 : undefined);
  const maximum = numberIn(control, "max") ?? (type === "range" ? 100 : undefined);
  const step = attributeOf(control, "step") === "any" ? Number.NaN : (numberIn(control, "step") ?? 1);
  const isWhole = Number.isInteger(step) && Number.isInteger(minimum ?? 0);
  const isStepped = isWhole && step > 1 && (minimum ?? 0) % step === 0;
  return { type: isWhole ? "integer" : "number", minimum, maximum, multipleOf: isStepped ? step : undefined };
}

function textSchema({ type, control }: Field<Element>): JsonSchema {
  const pattern = attributeOf(control, "pattern");
  const length = (name: string) =>
    /^\d+$/.test(attributeOf(control, name) ?? "") ? numberIn(control, name) : undefined;
  const bound = (name: string, word: string) =>
    attributeOf(control, name) ? ` ${word} ${attributeOf(control, name)}` : "";
  return {
    type: "string",
    format: control.hasAttribute("multiple") ? undefined : FORMATS[type],
    description: NOTATIONS[type] && NOTATIONS[type] + bound("min", "from") + bound("max", "up to"),
    minLength: length("minlength"),
    maxLength: length("maxlength"),
    pattern: pattern && isPortable(pattern) ? `^(?:${pattern})$` : undefined,
  };
}

/** A pattern that does not compile would make some agents drop the whole tool. */
function isPortable(pattern: string): boolean {
  try {
    return pattern.length <= MAX_PATTERN_CHARS && !!RegExp(pattern, "u") && !!RegExp(pattern, "v");
  } catch {
    return false;
  }
}

export function valueSchema(field: Field<Element>): JsonSchema {
  if (isSwitch(field)) return { type: "boolean" };
  if (field.choices || field.widget === "menu") {
    // Many menus have their options only while they are open. A wrong guess gets the list.
    const one: JsonSchema = field.choices
      ? choiceSchema(field.choices)
      : { type: "string", description: field.type === "select" ? "An option's label" : "Text, or an option's label" };
    return field.multiple ? { type: "array", items: one } : one;
  }
  return field.type === "number" || field.type === "range" ? numberSchema(field) : textSchema(field);
}
