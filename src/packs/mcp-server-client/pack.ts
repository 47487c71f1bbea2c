import { z } from "zod";
import { secureOrigins, selector, sitePath } from "../../core/config-fields.ts";
import type { Pack } from "../../core/pack.ts";
import { DEFAULT_TIMEOUT_SECONDS } from "../../site/mcp/client.ts";
import { type ClientSettings, matches } from "./settings.ts";
import { type ServerSummary, surveyedTools, surveyServer } from "./survey.ts";

const namePatterns = z
  .array(z.string().regex(/^[\w.*-]{1,128}$/, 'Give a tool name, with "*" for any characters, such as "cart_*"'))
  .max(1000);

const csrf = z
  .strictObject({
    header: z
      .string()
      .regex(/^[\w-]+$/, 'Give a header name, such as "X-CSRF-Token"')
      .describe(
        "The name of the header, which goes with every request. Without `cookie` or `selector`, its value is `1`.",
      ),
    cookie: z.string().min(1).optional().describe("The cookie that holds the token."),
    selector: selector.optional().describe("A selector for the `<meta>` or `<input>` that holds the token."),
  })
  .refine((given) => !(given.cookie && given.selector), 'Give "cookie" or "selector", not both');

const options = z.strictObject({
  url: sitePath.optional().describe("The path of the site's MCP server. By default, each crawl looks at `/mcp`."),
  allow: namePatterns.optional().describe("The names of the only tools to offer. `*` stands for any characters."),
  deny: namePatterns.optional().describe("The names of tools never to offer, even if `allow` matches them."),
  exposedTo: secureOrigins.optional().describe("Other origins whose frames may call these tools."),
  csrf: csrf.optional().describe("The anti-forgery header that the server wants."),
  timeoutSeconds: z
    .number()
    .positive()
    .max(3600)
    .optional()
    .describe(`How long one call may take. The default is ${DEFAULT_TIMEOUT_SECONDS}.`),
});

export const mcpServerClient: Pack<z.infer<typeof options>, ClientSettings, ServerSummary> = {
  id: "mcp-server-client",
  summary: "Offers the tools of the site's own MCP server in the page, under the visitor's session.",
  options,
  plan(chosen, { summary: { tools: listed = [], ...found } = {} }) {
    const url = chosen.url ?? found.url;
    return {
      tools: [],
      settings: { ...(url === found.url && found), ...chosen },
      tagAttributes: url ? { "data-mcp-url": url } : undefined,
      reserves: (name) => listed.includes(name) || matches(chosen.deny ?? [], name),
    };
  },
  survey: { asksSite: true, finish: surveyServer },
  discoverable: async ({ snapshot, options: { allow = ["*"], deny = [] } }) =>
    (await surveyedTools(snapshot)).filter((name) => matches(allow, name) && !matches(deny, name)),
  propose: ({ summary: { url } = {} }) =>
    url ? { options: { url }, note: `The MCP server at ${url} will offer its tools in the page.` } : undefined,
};
