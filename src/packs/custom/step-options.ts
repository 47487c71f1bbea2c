import { z } from "zod";
import { selector, sitePath } from "../../core/config-fields.ts";
import { KEYS, problemWithStep, type Step, targetOf } from "../../core/steps.ts";
import { placeholdersIn } from "../../core/templates.ts";

const MAX_VALUE_CHARS = 100_000;
const ROLES = [
  "button",
  "link",
  "field",
  "checkbox",
  "radio",
  "tab",
  "menuitem",
  "option",
  "treeitem",
  "row",
  "text",
] as const;

const words = z.string().trim().min(1).max(500);
const value = z.string().max(MAX_VALUE_CHARS);

export const step = z.strictObject({
  open: sitePath.optional().describe("An address on the site, such as `/issues/{id}`."),
  press: words.optional().describe("The label of what to press."),
  fill: words.optional().describe("The label of a field, or the name of a column."),
  key: z.enum(KEYS).optional().describe("A key to press in the field last filled."),
  attach: words.optional().describe("The label of a file field."),
  in: words.optional().describe("Words of the control's row, card, section or dialog."),
  with: value.optional().describe('What to fill in: text, a choice, `"true"` or `"false"`.'),
  replace: value.optional().describe("Change only these words of the field's text."),
  append: z.boolean().optional().describe("Add to the field's text."),
  name: words.optional().describe("The attached file's name."),
  base64: value.optional().describe("The attached file's content."),
  role: z.enum(ROLES).optional().describe("What the control has to be. Default: anything."),
  selector: selector.optional().describe("Finds the control where its label finds nothing."),
});

export const expectation = z
  .strictObject({
    text: words.optional().describe("Words that the page or the reply then holds."),
    url: sitePath.optional().describe("A path pattern for the address at the end."),
  })
  .refine(({ text, url }) => text || url, 'Give "text", "url" or both');

export function mistakesInStep(given: Step, names: string[], isAlwaysGiven: (name: string) => boolean): string[] {
  const problem = problemWithStep({ ...given });
  if (problem) return [problem];
  const { selector: fallback, ...texts } = given;
  const needed = [given.open?.replace(/[?#].*/, ""), given.in, given.replace].flatMap((text = "") =>
    placeholdersIn(text),
  );
  return [
    ...[...new Set(Object.values(texts).flatMap((text) => placeholdersIn(`${text}`)))].map(
      (name) => !names.includes(name) && `add "${name}" to inputSchema.properties, or write \\{ for a brace`,
    ),
    ...needed.map(
      (name) =>
        names.includes(name) &&
        !isAlwaysGiven(name) &&
        `it cannot do without {${name}}, so add that to inputSchema.required`,
    ),
    fallback &&
      placeholdersIn(targetOf(given)).length > 0 &&
      'an argument names its control, and "selector" would find the same one for any argument. Remove "selector"',
  ].flatMap((mistake) => mistake || []);
}
