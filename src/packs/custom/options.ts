import { z } from "zod";
import { pathPatterns, selector, sitePath, toolName } from "../../core/config-fields.ts";
import { jsonLength } from "../../core/paging.ts";
import { type Expectation, MAX_STEPS } from "../../core/steps.ts";
import { placeholdersIn } from "../../core/templates.ts";
import { expectation, mistakesInStep, step } from "./step-options.ts";

const MAX_TOOLS = 200;
const MAX_DATA_CHARS = 100_000;
const KINDS = ["data", "http", "click", "event", "module", "steps"] as const;

const inputSchema = z.looseObject({
  type: z.literal("object").default("object").describe("Always `object`."),
  properties: z.record(z.string(), z.looseObject({})).default({}).describe("A JSON Schema for each argument."),
  required: z.array(z.string()).optional().describe("The arguments that must be given."),
});

const headerName = z.string().regex(/^[\w-]+$/, "Give a header name");
const ascii = z.string().regex(/^[ -~]*$/, "Use printable ASCII");
const keyPath = z.string().regex(/^[^.\s]+(\.[^.\s]+)*$/, 'Give names joined by dots, such as "user.name"');
const prefix = ascii.optional().describe("Goes before the value, such as `Bearer `.");

const headerValue = z.union([
  ascii,
  z.strictObject({ cookie: z.string().min(1).describe("The cookie that holds the value."), prefix }),
  z.strictObject({
    selector: selector.describe("The `<meta>` or `<input>` that holds the value."),
    attribute: z.string().min(1).optional().describe("Its attribute that does, for any other element."),
    prefix,
  }),
  z.strictObject({
    variable: keyPath.describe("The page's global that holds it, such as `config.csrfToken`."),
    prefix,
  }),
  z.strictObject({
    storage: z.string().min(1).describe("Its key in sessionStorage or localStorage."),
    field: keyPath.optional().describe("Where it is, if that entry is JSON."),
    prefix,
  }),
  z
    .strictObject({
      request: sitePath.describe("A path that is fetched first, by GET, for the value."),
      header: headerName.optional().describe("The header of that reply that holds it."),
      field: keyPath.optional().describe("Where it is in that reply's JSON."),
      prefix,
    })
    .refine(({ header, field }) => !header !== !field, 'Give "header" or "field"'),
]);

const http = z.strictObject({
  method: z.enum(["GET", "POST", "PUT", "PATCH", "DELETE"]).default("GET").describe("Any but GET is a `write`."),
  path: sitePath.describe(
    "Such as `/api/orders/{id}?lang=en`. Other arguments go in the query for GET and DELETE, else in the body.",
  ),
  encoding: z.enum(["json", "form"]).default("json").describe("How the body is written."),
  headers: z
    .record(headerName, headerValue)
    .optional()
    .describe("Request headers: fixed text, which is public, or a value from the page, such as a CSRF token."),
  items: keyPath
    .optional()
    .describe("Where the list is in a JSON reply. Default: the reply itself, or its largest list."),
  fields: z
    .array(keyPath)
    .min(1)
    .max(100)
    .optional()
    .describe("Return only these fields of each item, or of the reply."),
});

const toolShape = z.strictObject({
  description: z.string().trim().min(1).max(2000).describe("Tells agents what the tool does and when to use it."),
  title: z.string().trim().min(1).max(200).optional().describe("Heads the confirmation prompt."),
  inputSchema: inputSchema.optional().describe("JSON Schema of the arguments. A module may export it instead."),
  effect: z
    .enum(["read", "page", "write"])
    .optional()
    .describe("`write` asks the visitor first. Default: `read` for data, GET and steps that only open, else `write`."),
  paths: pathPatterns.optional().describe("Offer the tool on these pages only."),
  data: z.unknown().optional().describe("Fixed JSON to return. It is public."),
  http: http.optional().describe("A request to the site, made from the visitor's page with their cookies."),
  click: selector.optional().describe("What to click. The tool is offered while the page has it."),
  event: z.string().min(1).max(200).optional().describe("A CustomEvent to dispatch, with the arguments as `detail`."),
  target: selector.optional().describe("Where the event starts to bubble. Default: the document."),
  module: sitePath.optional().describe("An ES module on the site, whose default export handles the call."),
  steps: z
    .array(step)
    .min(1)
    .max(MAX_STEPS)
    .optional()
    .describe("What to open, press and fill, in order. They are public."),
  expect: expectation
    .optional()
    .describe("What success looks like, for `steps` and `http`. A miss is the error `unconfirmed`."),
  query: z
    .string()
    .trim()
    .min(1)
    .max(200)
    .optional()
    .describe("For `steps`: return only the lines of the screen with these words."),
});

export type CustomTool = z.infer<typeof toolShape>;
export type HttpCall = z.infer<typeof http>;
/** `ownArguments` choose a part of the reply, and are not sent. */
export type PlannedHttpCall = HttpCall & { ownArguments?: string[]; expect?: Expectation };

function mistakesIn(tool: CustomTool, isAlwaysGiven: (name: string) => boolean): string[] {
  const { properties = {}, required = [] } = tool.inputSchema ?? {};
  const { text = "", url = "" } = tool.expect ?? {};
  const isData = tool.data !== undefined;
  const { method = "GET", path = "" } = tool.http ?? {};
  return [
    KINDS.filter((kind) => tool[kind] !== undefined).length !== 1 && `Give exactly one of: ${KINDS.join(", ")}`,
    method !== "GET" && (tool.effect ?? "write") !== "write" && `A ${method} is always a "write". Remove "effect"`,
    isData && (tool.effect ?? "read") !== "read" && 'Fixed data is always a "read". Remove "effect"',
    isData && jsonLength(tool.data) > MAX_DATA_CHARS && `Keep "data" within ${MAX_DATA_CHARS} characters`,
    (isData || tool.click) && tool.inputSchema && 'This kind of tool takes no arguments. Remove "inputSchema"',
    tool.target && !tool.event && '"target" goes with "event"',
    tool.expect && !tool.steps && !tool.http && '"expect" goes with "steps" or "http"',
    tool.query && !tool.steps && '"query" goes with "steps"',
    path.includes("#") && 'A request has no "#" part. Remove it from "path"',
    ...[...new Set([...required, ...placeholdersIn([path, text, url, tool.query].join(" "))])].map(
      (name) => !Object.hasOwn(properties, name) && `Add "${name}" to inputSchema.properties`,
    ),
    ...placeholdersIn(path.replace(/\?.*/, "")).map(
      (name) => !isAlwaysGiven(name) && `{${name}} is part of the path, so add it to inputSchema.required`,
    ),
  ].flatMap((mistake) => mistake || []);
}

const tool = toolShape.superRefine((given, context) => {
  const { properties = {}, required = [] } = given.inputSchema ?? {};
  const isAlwaysGiven = (name: string) => required.includes(name) || properties[name]?.default !== undefined;
  for (const message of mistakesIn(given, isAlwaysGiven)) context.addIssue({ code: "custom", message });
  for (const [i, one] of (given.steps ?? []).entries()) {
    for (const mistake of mistakesInStep(one, Object.keys(properties), isAlwaysGiven))
      context.addIssue({ code: "custom", path: ["steps", i], message: `Step ${i + 1}: ${mistake}` });
  }
});

export const options = z.strictObject({
  tools: z
    .record(toolName, tool)
    .refine((tools) => Object.keys(tools).length <= MAX_TOOLS, `Declare at most ${MAX_TOOLS} tools`)
    .default({})
    .describe("Your tools, by name."),
});
