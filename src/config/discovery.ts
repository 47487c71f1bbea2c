import { z } from "zod";

export const contentSignal = z
  .string()
  .regex(/^[a-z-]+=(yes|no)(, ?[a-z-]+=(yes|no))*$/, 'Write it like "search=yes, ai-input=yes, ai-train=no"')
  .optional();

export const discovery = z
  .boolean()
  .default(true)
  .describe("Whether to serve the [discovery files](discovery.md), which tell agents what the site offers.");

export const robots = z
  .strictObject({
    contentSignal: contentSignal.describe(
      "A `Content-Signal` line for all crawlers, such as `search=yes, ai-train=no`. A line in your own robots.txt wins.",
    ),
    disallowAgents: z
      .array(z.string().regex(/^[\w-]{1,100}$/, 'Give the name that a crawler goes by in robots.txt, such as "GPTBot"'))
      .max(500)
      .default([])
      .describe("The crawlers that robots.txt asks to stay off the whole site, such as `GPTBot`."),
  })
  .prefault({})
  .describe(
    "These keys add rules to your [robots.txt](discovery.md#robotstxt). Without them, Toolfront leaves that file alone.",
  );
