// Whether a tool's hints fit its name. Agents decide by the hints whether to ask the visitor first.
import { wordsOf } from "../../../text/forms/markup.ts";
import type { Findings } from "../findings.ts";
import type { SeenTool } from "../seen.ts";

const READS = /^(get|list|search|find|read|lookup|look up|fetch|query|describe|count)\b/;
/** Hard to undo. */
const COMMITS =
  /^(delete|erase|destroy|purge|pay|purchase|buy|checkout|transfer|refund|cancel|send|publish|(place|submit|create) (order|payment))\b/;
const WRITES = /^(remove|update|save|submit|(un)?subscribe|reserve|upload|(log|sign) ?out|add (\w+ )?to)\b/;
/** `create_summary` and `order_status` may well only read: no fault, but too unsure to call. */
const MAY_WRITE =
  /\b(add|create|set|edit|change|book|reset|clear|post|register|delete|remove|update|save|send|submit|cancel|pay|buy)\b|^order\b/;
/** `checkout_status` names a thing, not a deed. */
const ASKS = /\b(status|info|details|history|options|policy|estimate|preview|rates?|fees?|date|search|filter)$/;

/** Without a namespace, as in `shop.delete_item`. */
const wordsIn = (name: string) => wordsOf(name.replace(/.*\./, ""));

export function isSafeToCall({ name, annotations, source }: SeenTool): boolean {
  const words = wordsIn(name);
  const soundsSafe = READS.test(words) || ![COMMITS, WRITES, MAY_WRITE].some((pattern) => pattern.test(words));
  return annotations.readOnlyHint && !annotations.consequentialHint && source.kind !== "form" && soundsSafe;
}

export function checkAnnotations({ name, annotations, source, unknown }: SeenTool, found: Findings): void {
  // A form has no hints.
  if (source.kind === "form" || unknown?.includes("annotations")) return;
  const { readOnlyHint, consequentialHint } = annotations;
  const words = wordsIn(name);
  const says = (pattern: RegExp) => pattern.test(words) && !ASKS.test(words);
  if (readOnlyHint && consequentialHint) {
    found.add("annotation-unsafe", name, "It is marked both read-only and consequential.");
  } else if (readOnlyHint && (says(COMMITS) || says(WRITES))) {
    found.add("annotation-unsafe", name, "It is marked read-only, but its name says that it changes something.");
  }
  // Toolfront derives the hints from what each tool does.
  if (source.kind === "toolfront" || readOnlyHint || consequentialHint) return;
  if (READS.test(words)) found.add("annotation-read-only", name, "Its name says that it reads, but no hint does.");
  if (says(COMMITS)) {
    found.add("annotation-consequential", name, "Its name says that it is hard to undo, but no hint does.");
  }
}
