import { z } from "zod";

export const admin = z
  .strictObject({
    port: z.int().min(0).max(65_535).optional().describe("The dashboard's port. Without one, there is no dashboard."),
    host: z.string().min(1).default("127.0.0.1").describe("The address that the dashboard listens on."),
    allowedHosts: z
      .array(z.string().regex(/^[\w.-]+$/, 'Give a host name with no scheme or port, such as "admin.example.com"'))
      .max(100)
      .default([])
      .describe("Host names under which the dashboard answers, besides `localhost` and IP addresses."),
  })
  .prefault({})
  .describe("The dashboard and the Prometheus metrics of `serve`. A new port or address needs a restart.");

const options = z.strictObject({
  enabled: z.boolean().default(true).describe("Count calls."),
  misses: z
    .boolean()
    .default(false)
    .describe("Also keep the text of searches and questions that found nothing. Visitors' words may be personal."),
  retentionDays: z.int().min(1).max(3650).default(400).describe("Counts and texts are deleted after this many days."),
  beaconsPerMinute: z.int().min(1).default(1200).describe("Calls that one client address may report from pages."),
});

export const usage = z
  .union([z.boolean(), options])
  .default(true)
  .describe("Counting the calls of agents under `serve`: `false`, `true` or its options.");

const DEFAULTS = options.parse({});

export function usageOptions(setting: z.output<typeof usage>): z.output<typeof options> {
  return typeof setting === "boolean" ? { ...DEFAULTS, enabled: setting } : setting;
}
