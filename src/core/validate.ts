import { type Schema, Validator } from "@cfworker/json-schema";
import { ToolError } from "./errors.ts";
import { isObject, type JsonObject, type JsonSchema } from "./json.ts";

const MAX_INPUT_CHARS = 1_000_000;
/** These only say that a failure lies deeper. */
const WRAPPING_KEYWORDS = ["properties", "items", "additionalProperties", "$ref", "allOf"];

const invalid = (message: string) => new ToolError("invalid_input", message);

export function toArguments(input: unknown): JsonObject {
  const given = input ?? {};
  if (!isObject(given)) throw invalid("The input must be a JSON object of named arguments.");
  const json = JSON.stringify(given);
  if (json.length > MAX_INPUT_CHARS) throw invalid(`The input is longer than ${MAX_INPUT_CHARS} characters.`);
  return JSON.parse(json);
}

/**
 * Browsers hand input over unchecked. This applies the schema, with an interpreter because CSP forbids generated code.
 * With `mayClear`, an empty text is a value wherever the schema takes one.
 */
export function validateArguments(schema: JsonSchema, given: JsonObject, mayClear = false): JsonObject {
  const properties = schema.properties ?? {};
  const allowsNull = (name: string) => [properties[name]?.type ?? "null"].flat().includes("null");
  const check = (part: JsonSchema, value: unknown) =>
    new Validator(structuredClone(part) as Schema, "2020-12").validate(value);
  // Models often send null or "" for an argument that they mean to leave out.
  const isLeftOut = (name: string, value: unknown, own = properties[name]) =>
    value === ""
      ? own &&
        !schema.required?.includes(name) &&
        !(mayClear && check({ ...schema, required: [] }, { [name]: "" }).valid)
      : value === null && !allowsNull(name);
  const input = Object.fromEntries([
    ...Object.entries(properties).flatMap(([name, { default: value }]) => (value === undefined ? [] : [[name, value]])),
    ...Object.entries(given).filter(([name, value]) => !isLeftOut(name, value)),
  ]);

  const names = Object.keys(properties);
  const accepted = names.length > 0 ? `Arguments: ${names.join(", ")}.` : "This tool takes no arguments.";
  const unknown = Object.keys(input).find((name) => !names.includes(name));
  if (unknown !== undefined && schema.additionalProperties === false && !schema.patternProperties) {
    throw invalid(`Unknown argument ${JSON.stringify(unknown.slice(0, 80))}. ${accepted}`);
  }

  const { errors } = check(schema, input);
  const cause = errors.find(({ keyword }) => !WRAPPING_KEYWORDS.includes(keyword)) ?? errors[0];
  if (!cause) return input;
  const where = decodeURI(cause.instanceLocation.slice(2));
  throw invalid(`${where && `${where}: `}${cause.error.replace(/^Instance/, where ? "Value" : "Input")} ${accepted}`);
}
