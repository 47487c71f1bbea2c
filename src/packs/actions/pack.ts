import { z } from "zod";
import { type ActionRules, rulesOf } from "../../core/action-rules.ts";
import { pathPatterns, selector } from "../../core/config-fields.ts";
import { inputOf } from "../../core/json.ts";
import type { Pack } from "../../core/pack.ts";
import { CURSOR } from "../../core/paging.ts";
import type { ToolSpec } from "../../core/tool.ts";

const MAX_LISTED_CONTROLS = 200;

const entry = z.strictObject({
  selector: selector.describe("A selector for the control. To hide controls, it may match an element around them."),
  paths: pathPatterns.optional().describe("The pages where this entry applies. By default it applies everywhere."),
  label: z
    .string()
    .trim()
    .min(1)
    .max(80)
    .optional()
    .describe(
      "The name that agents and the prompt use for the control. An element with a label is offered even if it does not look like a control.",
    ),
  hidden: z.boolean().optional().describe("With `true`, Toolfront never offers or presses the control."),
});

const options = z.strictObject({
  paths: pathPatterns.optional().describe("The only pages that offer this pack's tools. By default, all pages do."),
  list: z
    .array(entry)
    .max(MAX_LISTED_CONTROLS)
    .optional()
    .describe("Settings for single controls. The first entry that matches applies."),
});

const QUERY = { type: "string", maxLength: 200, description: "Words" } as const;

const TOOLS: ToolSpec[] = [
  {
    name: "view_page",
    description:
      "See the screen: text, tables, [links], and [id controls] with their values. A query keeps matching lines.",
    inputSchema: inputOf({ query: QUERY, cursor: CURSOR }),
    effect: "read",
    runs: "page",
  },
  {
    name: "list_page_actions",
    description: "List what can be pressed on this page.",
    inputSchema: inputOf({ query: QUERY, cursor: CURSOR }),
    effect: "read",
    runs: "page",
  },
  {
    name: "run_page_action",
    description:
      "Do a whole job in one call. Steps run in order, across pages, after one prompt to the visitor. " +
      "They may name by label what is not on the screen yet.",
    inputSchema: inputOf({
      steps: {
        type: "array",
        items: { type: "object" },
        description:
          "{open:path} {press:label|id,in?:row words} {fill:label|column,with:text|true,in?,replace?:old,append?} {key:Enter} {attach:label,name,base64}",
      },
      id: { type: "string", description: "Or one to press" },
    }),
    effect: "write",
    asksItself: true,
    runs: "page",
  },
];

export const actions: Pack<z.infer<typeof options>, ActionRules> = {
  id: "actions",
  summary: "Shows agents the screen, and presses and fills for them once the visitor allows that.",
  options,
  yieldsNames: true,
  acting: true,
  limits: ({ list }) => ({ controls: list }),
  plan: ({ paths }, { limits }) => ({
    tools: limits.mayAct ? TOOLS.map((tool) => ({ ...tool, ...(paths && { paths }) })) : [],
    settings: rulesOf(limits),
  }),
};
