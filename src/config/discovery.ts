import { z } from "zod";

export const contentSignal = z
  .string()
  .regex(/^[a-z-]+=(yes|no)(, ?[a-z-]+=(yes|no))*$/, 'Write it like "search=yes, ai-input=yes, ai-train=no"')
  .optional();

export const discovery = z
  .boolean()
  .default(true)
  .describe("Serve the [catalogues and the skill](discovery.md) that tell agents what the site offers.");

export const robots = z
  .strictObject({
    contentSignal: contentSignal.describe("A `Content-Signal` line for all crawlers. The site's own line wins."),
    disallowAgents: z
      .array(z.string().regex(/^[\w-]{1,100}$/, 'Give the name that a crawler goes by in robots.txt, such as "GPTBot"'))
      .max(500)
      .default([])
      .describe("Crawlers to ask to stay off the whole site."),
  })
  .prefault({})
  .describe("What to add to the site's robots.txt. With nothing here, it is left alone.");
