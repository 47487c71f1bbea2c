import { z } from "zod";
import { pathPatterns, selector, toolName } from "../../core/config-fields.ts";

const text = z.string().trim().min(1).max(2000);

const formRule = z
  .strictObject({
    selector: selector.describe(
      "A selector for the form, an element around it, or a group of fields that has no `<form>`.",
    ),
    paths: pathPatterns.optional().describe("The pages where this entry applies. By default it applies everywhere."),
    name: toolName.optional().describe("The whole tool name, such as `prepare_audit_request`."),
    description: text.optional().describe("A new description for the tool."),
    fields: z.record(z.string(), text).optional().describe("Descriptions of fields, by argument name."),
    hidden: z.boolean().optional().describe("`true` hides the form from agents."),
    search: z
      .boolean()
      .optional()
      .describe(
        "Whether the form only searches or filters, so that agents may submit it. This works only for GET forms that stay on the site.",
      ),
    results: selector
      .optional()
      .describe("A selector for the search's results. The default is the page's main content."),
    event: z
      .string()
      .regex(/^\S{1,100}$/, 'Give an event name, such as "audit:prepare"')
      .optional()
      .describe(
        "The name of a CustomEvent that Toolfront dispatches in place of filling the fields. Its `detail` holds the values.",
      ),
    declarative: z
      .boolean()
      .optional()
      .describe(
        "`true` adds the attributes `toolname`, `tooldescription` and `toolparamdescription`, so that the browser itself makes the tool.",
      ),
    autosubmit: z
      .boolean()
      .optional()
      .describe("`true` also adds `toolautosubmit`. This works only for GET forms that stay on the site."),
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
  listedOnly: z
    .boolean()
    .optional()
    .describe(
      "`true` offers only the forms in `list`. It also switches off the cart and action tools, unless you name `shop` or `actions` under `packs`.",
    ),
  withCookies: pathPatterns
    .optional()
    .describe(
      "Path patterns for the only results pages that are fetched with the visitor's cookies. Without this list, cookies are sent once the visitor has [given permission](reading.md#reading-as-the-visitor).",
    ),
});

export type FormRule = z.infer<typeof formRule>;
export type FormsOptions = z.infer<typeof options>;
