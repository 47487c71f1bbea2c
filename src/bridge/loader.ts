// bridge.js: all that a browser without WebMCP downloads.

import { TICKET_KEY } from "../core/recording.ts";
import { askAgentsToWait, findModelContext } from "./model-context.ts";
import { ticketInAddress } from "./ticket.ts";

/** Declared by plan(), ahead of this bundle. */
declare const RUNTIME_FILE: string;
declare const POLYFILL_FILE: string | undefined;
/** Absent on a static host. */
declare const RECORDER_FILE: string | undefined;

/** The server gives it only for the ticket that the dashboard has put in the owner's tab. */
async function loadRecorder(): Promise<unknown> {
  const ticket = RECORDER_FILE && (ticketInAddress() ?? sessionStorage.getItem(TICKET_KEY));
  return ticket && import(`${RECORDER_FILE}?${ticket}`);
}

async function load(): Promise<void> {
  if (await loadRecorder().catch(() => {})) return;
  if (!findModelContext() && POLYFILL_FILE) await import(POLYFILL_FILE);
  if (findModelContext()) await import(RUNTIME_FILE);
}

// runtime.js finishes loading when the first tools are registered.
askAgentsToWait(load().catch((error) => console.warn("Toolfront did not start:", error)));
