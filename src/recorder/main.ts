// recorder.js: loaded in place of the runtime, in the one tab that the owner opened from the dashboard.
import { ticketInAddress } from "../bridge/ticket.ts";
import { RECORDER_ROUTE, type RecorderTask, TICKET_KEY } from "../core/recording.ts";
import { record } from "./record.ts";
import { tryTool } from "./trial.ts";

/** Declared by the server, ahead of this bundle. */
declare const TASK: RecorderTask;

if (ticketInAddress()) {
  sessionStorage.setItem(TICKET_KEY, TASK.ticket);
  // A page that is here already would only change its fragment.
  history.replaceState(null, "", new URL(RECORDER_ROUTE, import.meta.url));
  location.replace(TASK.start);
} else if (window === top) {
  if (TASK.trial) tryTool(TASK, TASK.trial);
  else record(TASK);
}
