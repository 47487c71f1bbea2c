import { z } from "zod";
import { parsedSelector, pathPatterns, secureOrigins, sitePath, toolName } from "../core/config-fields.ts";
import type { Pack } from "../core/pack.ts";
import { DEFAULT_MAX_CHARS } from "../core/tool.ts";
import { admin, usage } from "./admin.ts";
import { contentSignal, discovery, robots } from "./discovery.ts";
import { mcp } from "./mcp.ts";

export const CONFIG_VERSION = 1;

const siteAddress = z
  .string()
  .refine(
    (text) => /^https?:\/\/[^?#@\s]+$/i.test(text) && URL.canParse(text),
    'Give the full public address, such as "https://example.com"',
  );

const proxy = z.strictObject({
  host: z
    .enum(["auto", "keep", "rewrite"])
    .default("auto")
    .describe(
      "The Host header the origin gets: the visitor's (`keep`) or its own (`rewrite`). `auto` rewrites only when a remote site is tried from localhost.",
    ),
  trustForwarded: z
    .union([
      z.boolean(),
      z.array(z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()], "Give an IP address or a CIDR range")),
    ])
    .default(false)
    .describe(
      "Whose X-Forwarded-* headers to believe: `true` for the one proxy in front, or addresses and CIDR ranges.",
    ),
  noTransform: z
    .enum(["auto", "obey", "tag"])
    .default("auto")
    .describe(
      "What to do with a page whose Cache-Control says `no-transform`, on every server: `obey` leaves it untouched, `tag` adds the tag. `auto` adds it only where `private`, `no-store` or `no-cache` stands beside it, and `public` does not.",
    ),
  timeoutSeconds: z
    .number()
    .positive()
    .max(3600)
    .default(60)
    .describe("How long the origin may take to start answering."),
  idleSeconds: z
    .number()
    .positive()
    .max(86_400)
    .default(300)
    .describe("How long a body may stall, on either side. Event streams and WebSockets may be quiet for ever."),
  drainSeconds: z.number().min(0).max(3600).default(15).describe("How long open requests may go on after SIGTERM."),
});

const crawl = z.strictObject({
  via: z
    .enum(["public", "origin"])
    .default("public")
    .describe(
      "With `site` set, where `serve` crawls. `origin` cannot see a password in front of the proxy, and publishes what that password hides. Behind a proxy, the index is served only with `site` or `origin`.",
    ),
  start: z
    .array(sitePath)
    .max(10_000)
    .default([])
    .describe("Further pages to start from, for those that no link or sitemap names."),
  maxPages: z.int().min(1).max(100_000).default(10_000).describe("The crawl stops at this many indexed pages."),
  concurrency: z.int().min(1).max(32).default(4).describe("Requests in flight at once."),
  refreshMinutes: z
    .number()
    .min(0)
    .max(20_000)
    .default(360)
    .describe("Time between crawls; 0 crawls at start-up only. A folder is also indexed when it changes."),
  obeyRobots: z.boolean().default(true).describe("Stay off what robots.txt disallows for `Toolfront` or `*`."),
  obeyNoindex: z
    .boolean()
    .default(true)
    .describe(
      "Leave out pages marked `noindex`, and text marked `data-nosnippet`. Their links are followed either way.",
    ),
  render: z
    .boolean()
    .default(false)
    .describe(
      "Read pages in Chromium, for sites drawn by script. A served folder then answers unknown pages with its index.html.",
    ),
});

const markdown = z.strictObject({
  main: parsedSelector.optional().describe("CSS selector of the main content, where Toolfront's own choice is wrong."),
  remove: z.array(parsedSelector).max(200).default([]).describe("CSS selectors of what is never content."),
  contentSignal: contentSignal.describe("The `content-signal` header of Markdown responses. The origin's own wins."),
});

const toolOverride = z.strictObject({
  name: toolName.optional().describe("The name agents see."),
  description: z.string().trim().min(1).max(2000).optional().describe("Replaces the description."),
  hidden: z.boolean().optional().describe("Do not offer the tool."),
  paths: pathPatterns.optional().describe("Offer the tool on these pages only."),
  exposedTo: secureOrigins.optional().describe("Other origins whose frames may call the tool."),
});

const enabled = z.boolean().optional().describe("`false` switches the pack off and keeps its options.");
const withSwitch = (options: z.ZodType): z.ZodType =>
  options instanceof z.ZodObject ? options.safeExtend({ enabled }) : options;

function packSwitches(packs: readonly Pack[]) {
  const switches = packs.map(({ id, summary, options, yieldsNames }): [string, z.ZodType] => {
    const setting = z.union([z.boolean(), withSwitch(options)]);
    // With no default, it shows whether the owner named the pack.
    return [id, (yieldsNames ? setting.optional() : setting.default(true)).describe(summary)];
  });
  return z
    .strictObject(Object.fromEntries(switches))
    .prefault({})
    .describe("Each pack is `false`, `true` or its options.");
}

const pluginNames = z
  .array(z.string().trim().min(1).max(4096))
  .max(50)
  .default([])
  .describe("Packs of your own: paths from the config file's folder, such as `./tides`, or npm packages.");

const configWithoutPacks = z.strictObject({
  $schema: z.string().optional().describe("For editors: `./node_modules/toolfront/config.schema.json`."),
  version: z
    .literal(CONFIG_VERSION, `This Toolfront reads version ${CONFIG_VERSION}; upgrade it to read a later one`)
    .default(CONFIG_VERSION)
    .describe("The version of this file's format."),
  enabled: z.boolean().default(true).describe("The master switch. Off, the site passes through untouched."),
  site: siteAddress.optional().describe("The public address, with its base path if the site lives under one."),
  exclude: pathPatterns
    .default([])
    .describe(
      "Paths that get no tag, no index entry and no tool access, besides the usual admin areas. `!/admin` lifts one of those.",
    ),
  actionUrls: pathPatterns
    .default([])
    .describe("Addresses where a GET changes something, besides those Toolfront recognises."),
  safeUrls: pathPatterns.default([]).describe("Ordinary pages that Toolfront mistakes for action URLs."),
  originTrialTokens: z
    .array(
      z
        .string()
        .trim()
        .max(6144)
        .regex(/^[A-Za-z0-9+/]+=*$/, "Paste the token exactly as it was issued"),
    )
    .max(10)
    .default([])
    .describe("WebMCP origin-trial tokens, sent with each page. Stock Chrome and Edge need one each."),
  polyfill: z.boolean().default(false).describe("Load a self-hosted WebMCP polyfill in browsers that have no WebMCP."),
  assetFolder: z
    .string()
    .regex(/^\.?[\w-]+$/, 'Give one folder name, such as "webmcp"')
    .optional()
    .describe(
      "The folder of Toolfront's own routes and files. By default `.webmcp` on a server, and `webmcp` in a static build, since many hosts hide dot folders.",
    ),
  maxResultChars: z
    .int()
    .min(1000)
    .max(1_000_000)
    .default(DEFAULT_MAX_CHARS)
    .describe("The size of one tool result, as JSON."),
  requestsPerMinute: z
    .int()
    .min(1)
    .default(6000)
    .describe("Tool calls, Markdown and llms requests that the server answers for one client address."),
  proxy: proxy.prefault({}).describe("How `serve` talks to the origin."),
  crawl: crawl.prefault({}).describe("How the site is indexed."),
  markdown: markdown.prefault({}).describe("How pages are turned into Markdown."),
  plugins: pluginNames,
  packs: packSwitches([]),
  mcp,
  discovery,
  robots,
  admin,
  usage,
  tools: z.record(toolName, toolOverride).default({}).describe("Changes to single tools, by their original name."),
});

export function configSchema(packs: readonly Pack[]) {
  return configWithoutPacks.extend({ packs: packSwitches(packs) });
}

/** A config with its defaults filled in. */
export type Config = z.output<typeof configWithoutPacks>;
/** A config as the owner writes it. */
export type ConfigInput = z.input<typeof configWithoutPacks>;
