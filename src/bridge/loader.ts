// bridge.js: all that a browser without WebMCP downloads.
import { askAgentsToWait, findModelContext } from "./model-context.ts";

/** Declared by plan(), ahead of this bundle. */
declare const RUNTIME_FILE: string;
declare const POLYFILL_FILE: string | undefined;

async function load(): Promise<void> {
  if (!findModelContext() && POLYFILL_FILE) await import(POLYFILL_FILE);
  if (findModelContext()) await import(RUNTIME_FILE);
}

// runtime.js finishes loading when the first tools are registered.
askAgentsToWait(load().catch((error) => console.warn("Toolfront did not start:", error)));
