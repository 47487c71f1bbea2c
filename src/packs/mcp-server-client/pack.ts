import { z } from "zod";
import { secureOrigins, selector, sitePath } from "../../core/config-fields.ts";
import type { Pack } from "../../core/pack.ts";
import { type ClientSettings, DEFAULT_TIMEOUT_SECONDS } from "./settings.ts";
import { type FoundServer, findServer } from "./survey.ts";

const namePatterns = z
  .array(z.string().regex(/^[\w.*-]{1,128}$/, 'Give a tool name, with "*" for any characters, such as "cart_*"'))
  .max(1000);

const csrf = z
  .strictObject({
    header: z
      .string()
      .regex(/^[\w-]+$/, 'Give a header name, such as "X-CSRF-Token"')
      .describe("The header sent with every request. Without `cookie` or `selector`, its value is `1`."),
    cookie: z.string().min(1).optional().describe("The cookie that holds the token."),
    selector: selector.optional().describe("The `<meta>` or `<input>` that holds the token."),
  })
  .refine((given) => !(given.cookie && given.selector), 'Give "cookie" or "selector", not both');

const options = z.strictObject({
  url: sitePath.optional().describe("The path of the site's MCP server. By default, each crawl looks at `/mcp`."),
  allow: namePatterns.optional().describe("Offer only the tools with these names. `*` stands for any characters."),
  deny: namePatterns.optional().describe("Never offer the tools with these names. It beats `allow`."),
  exposedTo: secureOrigins.optional().describe("Other origins whose frames may call these tools. None by default."),
  csrf: csrf.optional().describe("The anti-forgery header that the server wants."),
  timeoutSeconds: z
    .number()
    .positive()
    .max(3600)
    .optional()
    .describe(`How long one call may take. ${DEFAULT_TIMEOUT_SECONDS} by default.`),
});

export const mcpServerClient: Pack<z.infer<typeof options>, ClientSettings, FoundServer> = {
  id: "mcp-server-client",
  summary: "Offers the tools of the site's own MCP server in the page, under the visitor's session.",
  options,
  plan(chosen, { summary }) {
    const url = chosen.url ?? summary?.url;
    const settings = { ...(url === summary?.url && summary), ...chosen };
    return { tools: [], settings, tagAttributes: url ? { "data-mcp-url": url } : undefined };
  },
  survey: { finish: findServer },
};
