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
      "Which Host header your server gets. `keep` sends the visitor's, and `rewrite` sends the server's own name. `auto` rewrites only when you try a remote site from localhost.",
    ),
  trustForwarded: z
    .union([
      z.boolean(),
      z.array(z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()], "Give an IP address or a CIDR range")),
    ])
    .default(false)
    .describe(
      "Whose X-Forwarded-* headers Toolfront believes. Use `true` for the one proxy in front of it, or list addresses and CIDR ranges.",
    ),
  noTransform: z
    .enum(["auto", "obey", "tag"])
    .default("auto")
    .describe(
      "Whether a page with `Cache-Control: no-transform` gets the script tag. `obey` never adds the tag, and `tag` always does. `auto` adds it if the header also has `private`, `no-store` or `no-cache`, and lacks `public`. This applies to the adapters too.",
    ),
  timeoutSeconds: z
    .number()
    .positive()
    .max(3600)
    .default(60)
    .describe("How long your server may take to start answering."),
  idleSeconds: z
    .number()
    .positive()
    .max(86_400)
    .default(300)
    .describe("How long an upload or a response may stall. Event streams and WebSockets have no such limit."),
  drainSeconds: z.number().min(0).max(3600).default(15).describe("How long open requests may go on after SIGTERM."),
});

const crawl = z.strictObject({
  via: z
    .enum(["public", "origin"])
    .default("public")
    .describe(
      "`public` crawls through the address in `site`, if that is set. `origin` crawls your server directly, so it publishes pages that a password in front of Toolfront guards. See [Behind a proxy](indexing.md#behind-a-proxy).",
    ),
  start: z
    .array(sitePath)
    .max(10_000)
    .default([])
    .describe("Paths of pages to crawl that no link or sitemap leads to."),
  maxPages: z.int().min(1).max(100_000).default(10_000).describe("The crawl stops at this many indexed pages."),
  concurrency: z.int().min(1).max(32).default(4).describe("How many requests the crawler sends at a time."),
  refreshMinutes: z
    .number()
    .min(0)
    .max(20_000)
    .default(360)
    .describe(
      "The time between crawls. `0` switches the timer off. Toolfront always crawls at start-up, and when a served folder changes.",
    ),
  obeyRobots: z
    .boolean()
    .default(true)
    .describe("Whether to skip the pages that robots.txt disallows for `Toolfront` or `*`."),
  obeyNoindex: z
    .boolean()
    .default(true)
    .describe(
      "Whether to leave out pages marked `noindex` or `nosnippet`, and text marked `data-nosnippet`. The crawler follows their links either way.",
    ),
  render: z
    .boolean()
    .default(false)
    .describe(
      "Whether to read pages in Chromium, for a site that scripts draw. A served folder then answers unknown paths with its index.html.",
    ),
});

const markdown = z.strictObject({
  main: parsedSelector
    .optional()
    .describe("A CSS selector for the main content. Set it if Toolfront chooses the wrong part of your pages."),
  remove: z.array(parsedSelector).max(200).default([]).describe("CSS selectors for elements to leave out."),
  contentSignal: contentSignal.describe(
    "The `content-signal` header for Markdown responses. A header from your own server wins.",
  ),
});

const toolOverride = z.strictObject({
  name: toolName.optional().describe("A new name for the tool."),
  description: z.string().trim().min(1).max(2000).optional().describe("A new description for the tool."),
  hidden: z.boolean().optional().describe("`true` hides the tool from agents."),
  paths: pathPatterns.optional().describe("The only pages that offer the tool. The MCP endpoint then leaves it out."),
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
    .describe(
      "A pack is a group of tools. Set a pack to `false`, `true` or an object with its options. All packs are on by default.",
    );
}

const pluginNames = z
  .array(z.string().trim().min(1).max(4096))
  .max(50)
  .default([])
  .describe(
    "Your [plugins](plugins.md), as npm packages or as paths from the config file's folder, such as `./tides`.",
  );

const configWithoutPacks = z.strictObject({
  $schema: z
    .string()
    .optional()
    .describe("The path of Toolfront's `config.schema.json`, with which an editor can check this file."),
  version: z
    .literal(CONFIG_VERSION, `This Toolfront reads version ${CONFIG_VERSION}; upgrade it to read a later one`)
    .default(CONFIG_VERSION)
    .describe("The version of this file's format."),
  enabled: z
    .boolean()
    .default(true)
    .describe("The master switch. With `false`, Toolfront passes the site through unchanged."),
  site: siteAddress
    .optional()
    .describe("The site's public address, such as `https://example.com` or `https://example.com/docs/`."),
  exclude: pathPatterns
    .default([])
    .describe("Path patterns for pages that get no tools, are not indexed, and cannot be read by tools."),
  actionUrls: pathPatterns
    .default([])
    .describe(
      "Path patterns for addresses that change something when they are opened. Toolfront recognises common ones, such as `/logout`, by itself.",
    ),
  safeUrls: pathPatterns
    .default([])
    .describe("Path patterns for ordinary pages that Toolfront mistakes for such addresses."),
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
    .describe("Your WebMCP origin-trial tokens. Chrome and Edge each need their own token to show the tools."),
  polyfill: z
    .boolean()
    .default(false)
    .describe("Whether to load a polyfill, from your own site, in browsers that have no WebMCP."),
  assetFolder: z
    .string()
    .regex(/^\.?[\w-]+$/, 'Give one folder name, such as "webmcp"')
    .optional()
    .describe(
      "The folder for Toolfront's own routes and files. The default is `.webmcp` on a server. In a static build it is `webmcp`, because many hosts hide dot folders.",
    ),
  maxResultChars: z
    .int()
    .min(1000)
    .max(1_000_000)
    .default(DEFAULT_MAX_CHARS)
    .describe(
      "The most characters of JSON in one tool result. The image tools and your own MCP server's tools have their own limits.",
    ),
  requestsPerMinute: z
    .int()
    .min(1)
    .default(6000)
    .describe("How many tool calls and requests for Markdown or llms files one client address may make in a minute."),
  proxy: proxy.prefault({}).describe("These keys set how `serve` talks to your site's own server."),
  crawl: crawl.prefault({}).describe("These keys set how the site is [indexed](indexing.md)."),
  markdown: markdown
    .prefault({})
    .describe("These keys set how pages are [turned into Markdown](reading.md#what-counts-as-content)."),
  plugins: pluginNames,
  packs: packSwitches([]),
  mcp,
  discovery,
  robots,
  admin,
  usage,
  tools: z
    .record(toolName, toolOverride)
    .default({})
    .describe("These keys change single tools. `<name>` is the tool's original name."),
});

export function configSchema(packs: readonly Pack[]) {
  return configWithoutPacks.extend({ packs: packSwitches(packs) });
}

/** A config with its defaults filled in. */
export type Config = z.output<typeof configWithoutPacks>;
/** A config as the owner writes it. */
export type ConfigInput = z.input<typeof configWithoutPacks>;
