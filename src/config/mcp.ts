import { z } from "zod";

const options = z.strictObject({
  enabled: z.boolean().default(true).describe("Serve the endpoint and its server card."),
  allowedHosts: z
    .array(z.string().regex(/^[\w.-]+$/, 'Give a host name with no scheme or port, such as "www.example.com"'))
    .max(100)
    .default([])
    .describe("Further host names under which the endpoint answers, besides that of `site`."),
});

export const mcp = z
  .union([z.boolean(), options])
  .default(true)
  .describe("The MCP endpoint, where any MCP client can use the read tools: `false`, `true` or its options.");

export function mcpOptions(setting: z.output<typeof mcp>): z.output<typeof options> {
  return typeof setting === "boolean" ? { enabled: setting, allowedHosts: [] } : setting;
}
