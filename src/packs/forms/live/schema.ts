import { inputOf, type JsonSchema } from "../../../core/json.ts";
import { valueSchema } from "../../../dom/forms/schema.ts";
import type { Field } from "../../../text/forms/fields.ts";
import type { FormRule } from "../options.ts";

export const describeField = ({ key, label }: Field<Element>, { fields = {} }: Partial<FormRule> = {}): string =>
  (Object.hasOwn(fields, key) && fields[key]) || label;

/** `extras` are the tool's own arguments. A field of the same name wins. */
export function schemaOf(
  fields: Field<Element>[],
  rule: FormRule | undefined,
  extras: Record<string, JsonSchema>,
): JsonSchema {
  const properties = fields.map((field) => {
    const schema = valueSchema(field);
    const description = [describeField(field, rule), schema.description].filter(Boolean).join(". ") || undefined;
    const keywords = Object.entries({ ...schema, description }).filter(([, value]) => value !== undefined);
    return [field.key, Object.fromEntries(keywords)];
  });
  const added = Object.entries(extras).filter(([name]) => !fields.some(({ key }) => key === name));
  const required = fields.filter((field) => field.required).map(({ key }) => key);
  return inputOf(Object.fromEntries([...properties, ...added]), required);
}
