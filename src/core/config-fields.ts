// Config fields that packs share with the main schema. Only `pack.ts` files and src/config import this.
import { compile } from "css-select";
import { z } from "zod";
import { slipInPattern, slipInSelector } from "./config-slips.ts";
import { TOOL_NAME } from "./tool.ts";

/** A check that quotes the entry, with its invisible characters spelt out. */
const without = (slipIn: (text: string) => string | undefined) => (text: string, context: z.RefinementCtx) => {
  const slip = slipIn(text);
  const quoted = JSON.stringify(text).replace(/\p{Cf}/gu, encodeURIComponent);
  if (slip) context.addIssue(`${quoted} ${slip}`);
};

export const pathPatterns = z
  .array(
    z
      .string()
      .max(500)
      .regex(/^!?[/*]/, { error: 'Start a path pattern with "/" or "*", as in "/members"', abort: true })
      .superRefine(without(slipInPattern)),
  )
  .max(1000);

export const toolName = z.string().regex(TOOL_NAME, "Use 1 to 128 letters, digits, dots, hyphens or underscores");

/** A path on the site itself. `//host` and `/\host` would leave it. */
export const sitePath = z
  .string()
  .max(2000)
  .regex(/^\/(?![/\\])\S*$/, 'Give a path on this site, starting with one "/" and without spaces');

/** A selector for pages that Toolfront has parsed, where `:contains()` and its like work too. */
export const parsedSelector = z
  .string()
  .trim()
  .min(1)
  .refine(compiles, { error: 'Give a CSS selector, such as "#content"', abort: true });

/** A selector that works on the server as well as in browsers. */
export const selector = parsedSelector.superRefine(without(slipInSelector));

export const secureOrigins = z.array(
  z
    .string()
    .regex(
      /^(https:\/\/[^/?#\s*]+|http:\/\/(localhost|127\.0\.0\.1)(:\d+)?)$/,
      'Give a secure origin with no path, such as "https://example.com"',
    ),
);

function compiles(source: string): boolean {
  try {
    compile(source);
    return true;
  } catch {
    return false;
  }
}
