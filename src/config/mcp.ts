import { z } from "zod";

const options = z.strictObject({
  enabled: z.boolean().default(true).describe("Whether to serve the endpoint and its server card."),
  allowedHosts: z
    .array(z.string().regex(/^[\w.-]+$/, 'Give a host name with no scheme or port, such as "www.example.com"'))
    .max(100)
    .default([])
    .describe("Host names under which the endpoint answers, besides the one in `site`."),
});

export const mcp = z
  .union([z.boolean(), options])
  .default(true)
  .describe(
    "MCP clients use the read-only tools at the [MCP endpoint](mcp.md). Set this key to `false`, `true` or an object with these options.",
  );

export function mcpOptions(setting: z.output<typeof mcp>): z.output<typeof options> {
  return typeof setting === "boolean" ? { enabled: setting, allowedHosts: [] } : setting;
}
