import { z } from "zod";

export const admin = z
  .strictObject({
    port: z
      .int()
      .min(0)
      .max(65_535)
      .optional()
      .describe("The dashboard's port. Without a port, there is no dashboard."),
    host: z.string().min(1).default("127.0.0.1").describe("The address that the dashboard listens on."),
    allowedHosts: z
      .array(z.string().regex(/^[\w.-]+$/, 'Give a host name with no scheme or port, such as "admin.example.com"'))
      .max(100)
      .default([])
      .describe("Host names under which the dashboard answers, besides `localhost` and IP addresses."),
  })
  .prefault({})
  .describe(
    "These keys set up the [dashboard](dashboard.md) and the Prometheus metrics of `serve`. A new port or address needs a restart.",
  );

const options = z.strictObject({
  enabled: z.boolean().default(true).describe("Whether to count the calls and reads of agents."),
  misses: z
    .boolean()
    .default(false)
    .describe("Whether to keep the text of searches and questions that found nothing. That text may be personal."),
  retentionDays: z.int().min(1).max(3650).default(400).describe("Counts and texts are deleted after this many days."),
  beaconsPerMinute: z
    .int()
    .min(1)
    .default(1200)
    .describe("How many calls one client address may report from its pages in a minute."),
});

export const usage = z
  .union([z.boolean(), options])
  .default(true)
  .describe(
    "`serve` counts the calls and reads of agents. Set this key to `false`, `true` or an object with these options.",
  );

const DEFAULTS = options.parse({});

export function usageOptions(setting: z.output<typeof usage>): z.output<typeof options> {
  return typeof setting === "boolean" ? { ...DEFAULTS, enabled: setting } : setting;
}
