// The keywords of JSON Schema 2020-12 and draft 7, with the values that each takes. The official meta-schema needs
// `$dynamicRef`, which the validator that also runs in browsers lacks.
import { type Schema, Validator } from "@cfworker/json-schema";
import type { JsonObject } from "../../../core/json.ts";

const SCHEMA: Schema = { $ref: "#" };
const SCHEMAS: Schema = { type: "array", minItems: 1, items: SCHEMA };
const TYPE: Schema = { enum: ["array", "boolean", "integer", "null", "number", "object", "string"] };

const each = (keywords: string, takes: Schema) =>
  Object.fromEntries(keywords.split(/\s+/).map((name) => [name, takes]));

const metaSchema = (items: Schema): Schema => ({
  type: ["object", "boolean"],
  properties: {
    ...each("$id $ref $anchor $comment title description format pattern contentEncoding contentMediaType", {
      type: "string",
    }),
    ...each("deprecated readOnly writeOnly uniqueItems", { type: "boolean" }),
    ...each("minimum maximum exclusiveMinimum exclusiveMaximum", { type: "number" }),
    ...each("minLength maxLength minItems maxItems minContains maxContains minProperties maxProperties", {
      type: "integer",
      minimum: 0,
    }),
    ...each(
      "not if then else contains propertyNames additionalProperties unevaluatedItems unevaluatedProperties",
      SCHEMA,
    ),
    ...each("allOf anyOf oneOf prefixItems", SCHEMAS),
    ...each("properties patternProperties dependentSchemas $defs definitions", {
      type: "object",
      additionalProperties: SCHEMA,
    }),
    ...each("enum examples", { type: "array" }),
    multipleOf: { type: "number", exclusiveMinimum: 0 },
    required: { type: "array", items: { type: "string" }, uniqueItems: true },
    type: { anyOf: [TYPE, { type: "array", items: TYPE, minItems: 1, uniqueItems: true }] },
    items,
  },
});

const validatorOf = (items: Schema) => new Validator(JSON.parse(JSON.stringify(metaSchema(items))), "2020-12");
const current = validatorOf(SCHEMA);
const draft7 = validatorOf({ anyOf: [SCHEMA, SCHEMAS] });

/** The first way in which this is no JSON Schema. */
export function schemaFault(schema: JsonObject): string | undefined {
  const { errors } = (/draft-0\d/.test(`${schema.$schema}`) ? draft7 : current).validate(schema);
  const cause = errors.find(
    ({ keyword }) => !["properties", "items", "additionalProperties", "$ref", "anyOf"].includes(keyword),
  );
  return (
    cause && `${decodeURI(cause.instanceLocation.slice(1)) || "It"}: ${cause.error.replace(/^Instance/, "Its value")}`
  );
}
