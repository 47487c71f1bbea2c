import { z } from "zod";
import { pathPatterns, selector, toolName } from "../../core/config-fields.ts";

const text = z.string().trim().min(1).max(2000);

const formRule = z
  .strictObject({
    selector: selector.describe("The form, an element around it, or a group of fields that has no `<form>`."),
    paths: pathPatterns.optional().describe("The pages where this entry applies. Default: all."),
    name: toolName.optional().describe("The whole tool name, such as `prepare_audit_request`."),
    description: text.optional().describe("Replaces the tool's description."),
    fields: z.record(z.string(), text).optional().describe("Descriptions of fields, by argument name."),
    hidden: z.boolean().optional().describe("Do not offer the form."),
    search: z
      .boolean()
      .optional()
      .describe("Whether the form only searches or filters, so that agents may submit it. Same-origin GET forms only."),
    results: selector.optional().describe("Where a search's results are. Default: the page's main content."),
    event: z
      .string()
      .regex(/^\S{1,100}$/, 'Give an event name, such as "audit:prepare"')
      .optional()
      .describe("Instead of filling the fields, dispatch a CustomEvent of this name with the values as `detail`."),
    declarative: z
      .boolean()
      .optional()
      .describe("Stamp `toolname`, `tooldescription` and `toolparamdescription`, and leave the form to the browser."),
    autosubmit: z.boolean().optional().describe("Also stamp `toolautosubmit`. Same-origin GET forms only."),
  })
  .refine((rule) => rule.declarative || !rule.autosubmit, {
    path: ["autosubmit"],
    message: 'This is a declarative attribute: add "declarative": true',
  })
  .refine((rule) => !(rule.declarative && rule.event), {
    path: ["event"],
    message: 'The browser fills a declarative form itself: remove "event" or "declarative"',
  });

export const options = z.strictObject({
  list: z
    .array(formRule)
    .max(200)
    .optional()
    .describe("Settings for single forms. The first entry that matches applies."),
  listedOnly: z.boolean().optional().describe("Offer only the forms in `list`."),
  withCookies: pathPatterns
    .optional()
    .describe("Paths of results pages that are fetched as the visitor. Others are fetched anonymously."),
});

export type FormRule = z.infer<typeof formRule>;
export type FormsOptions = z.infer<typeof options>;
