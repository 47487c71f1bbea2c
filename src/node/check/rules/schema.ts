import { isObject, type JsonObject } from "../../../core/json.ts";
import { secretIn } from "../../../text/forms/judge.ts";
import { wordsOf } from "../../../text/forms/markup.ts";
import { holdsCredential, REDACTED, redact } from "../credentials.ts";
import { type Findings, some } from "../findings.ts";
import { objectOr } from "../gather/script-reader.ts";
import type { SeenTool } from "../seen.ts";
import { schemaFault } from "./meta-schema.ts";

/** Chrome's advice. */
const MAX_PARAMETER_DESCRIPTION = 150;
const LARGE_SCHEMA_CHARS = 10_000;
/** A larger one is neither judged nor shown. */
const MAX_SCHEMA_CHARS = 200_000;
const MAX_DEPTH = 32;
const KEY_NAME =
  /\b(api ?key|(access|auth|bearer|refresh|session|api) ?token|(client|api) secret|(secret|private) key)$/;
/** `password_length` holds no password. */
const ABOUT_A_SECRET = /\b(length|policy|strength|hint|type|brand|last ?(4|four)|id)$/;
const VALUE_KEYWORDS = ["default", "const", "enum", "examples"];

const depthOf = (value: unknown, left = MAX_DEPTH + 1): number =>
  typeof value === "object" && value && left > 0
    ? 1 + Object.values(value).reduce((most: number, inner) => Math.max(most, depthOf(inner, left - 1)), 0)
    : 0;

/** Why the schema is past what is judged. */
function excessOf(schema: unknown): string | undefined {
  if (depthOf(schema) > MAX_DEPTH) return `nests more than ${MAX_DEPTH} levels deep`;
  return JSON.stringify(schema).length > MAX_SCHEMA_CHARS ? `has over ${MAX_SCHEMA_CHARS} characters` : undefined;
}

/** Each schema within this one, under the dotted name of its parameter. */
function partsOf(schema: JsonObject, path = ""): [string, JsonObject][] {
  const named = [schema.properties, schema.$defs, schema.definitions].flatMap((list) => Object.entries(objectOr(list)));
  const unnamed = [schema.items, schema.anyOf, schema.oneOf, schema.allOf].flat().filter(isObject);
  return [
    [path, schema],
    ...named.flatMap(([name, inner]) => partsOf(objectOr(inner), path ? `${path}.${name}` : name)),
    ...unnamed.flatMap((inner) => partsOf(inner, path)),
  ];
}

function compiles(pattern: string): boolean {
  return ["u", "v", ""].some((flags) => {
    try {
      return !!new RegExp(pattern, flags);
    } catch {
      return false;
    }
  });
}

function faultsOf(schema: unknown): string[] {
  if (!isObject(schema)) return [`It is ${JSON.stringify(schema).slice(0, 40)}, not an object.`];
  const fault = schemaFault(schema);
  if (fault) return [fault];
  if (schema.type !== undefined && schema.type !== "object") return [`Its type is ${schema.type}, not object.`];
  const isComposed = ["anyOf", "oneOf", "allOf", "$ref", "patternProperties"].some((keyword) => keyword in schema);
  const required = Array.isArray(schema.required) && !isComposed ? schema.required : [];
  const lacking = required.filter((name) => !Object.hasOwn(objectOr(schema.properties), name));
  return [
    ...(lacking.length > 0 ? [`It requires ${some(lacking)}, which its properties lack.`] : []),
    ...partsOf(schema)
      .filter(([, { pattern }]) => typeof pattern === "string" && !compiles(pattern))
      .map(([path]) => `The pattern of "${path}" is no regular expression.`),
  ];
}

function secretOf(path: string, { type, format }: JsonObject): string | undefined {
  const words = wordsOf(path.replace(/.*\./, ""));
  if (type === "boolean" || ABOUT_A_SECRET.test(words)) return undefined;
  return secretIn(`${words} ${format ?? ""}`) ?? (KEY_NAME.test(words) ? "credential" : undefined);
}

export const asksForSecret = (parameter: string, secret: string): string =>
  `The parameter "${parameter}" asks the agent for a ${secret.replace(/-(?=c)/, " ")}.`;

const presetsOf = (part: JsonObject) =>
  [part.default, part.const].filter((value) => typeof value === "string" && value !== "");

export function checkSchema({ name, inputSchema: schema, source }: SeenTool, found: Findings): void {
  if (schema === undefined) return;
  const excess = excessOf(schema);
  if (excess) return void found.add("schema-large", name, `Its schema ${excess}, and was not checked.`);
  const json = JSON.stringify(schema);
  if (json.length > LARGE_SCHEMA_CHARS) found.add("schema-large", name, `Its schema has ${json.length} characters.`);
  if (holdsCredential(json)) found.add("secret-exposed", name, "Its schema holds a credential that anyone can read.");
  // The browser writes a form's schema, and the rules for forms judge its fields.
  const isWritten = source.kind !== "form";
  for (const fault of isWritten ? faultsOf(schema) : []) found.add("schema-invalid", name, fault);

  for (const [path, part] of isWritten ? partsOf(objectOr(schema)) : []) {
    const secret = secretOf(path, part);
    if (!secret) continue;
    found.add("secret-parameter", name, asksForSecret(path, secret));
    if (presetsOf(part).length > 0 && !holdsCredential(json)) {
      found.add("secret-exposed", name, `The parameter "${path}" comes with a value that anyone can read.`);
    }
  }
  const parameters = Object.entries(objectOr(objectOr(schema).properties));
  const where = (test: (part: JsonObject) => boolean) =>
    some(parameters.filter(([, part]) => test(objectOr(part))).map(([key]) => key));
  const bare = where((part) => !(part.description || part.title || part.$ref || (isWritten && part.enum)));
  if (bare) found.add("parameter-undescribed", name, `These parameters have no description: ${bare}.`);
  const wordy = where(({ description }) => `${description}`.length > MAX_PARAMETER_DESCRIPTION);
  if (wordy) {
    found.add("parameter-description-long", name, `Over ${MAX_PARAMETER_DESCRIPTION} characters describe ${wordy}.`);
  }
}

/** The schema for the report: without secrets, and absent if it is past the limits. */
export function shownSchema(schema: unknown): unknown {
  if (schema === undefined || excessOf(schema)) return undefined;
  const shown: unknown = JSON.parse(JSON.stringify(schema), (_, value) =>
    typeof value === "string" ? redact(value) : value,
  );
  for (const [path, part] of partsOf(objectOr(shown))) {
    for (const keyword of secretOf(path, part) ? VALUE_KEYWORDS : []) if (keyword in part) part[keyword] = REDACTED;
  }
  return shown;
}
