// Config fields that packs share with the main schema. Only `pack.ts` files and src/config import this.
import { compile } from "css-select";
import { z } from "zod";
import { TOOL_NAME } from "./tool.ts";

export const pathPatterns = z
  .array(
    z
      .string()
      .max(500)
      .regex(/^!?[/*]/, 'Start a path pattern with "/" or "*", as in "/members"'),
  )
  .max(1000);

export const toolName = z.string().regex(TOOL_NAME, "Use 1 to 128 letters, digits, dots, hyphens or underscores");

/** A path on the site itself. `//host` and `/\host` would leave it. */
export const sitePath = z
  .string()
  .max(2000)
  .regex(/^\/(?![/\\])\S*$/, 'Give a path on this site, starting with one "/" and without spaces');

/** A selector that works on the server as well as in browsers. */
export const selector = z.string().trim().min(1).refine(compiles, 'Give a CSS selector, such as "#content"');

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
