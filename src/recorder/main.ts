// recorder.js: loaded in place of the runtime, in the one tab that the owner opened from the dashboard.
import { RECORDER_ROUTE, type RecorderTask, TICKET_KEY } from "../core/recording.ts";
import { record } from "./record.ts";
import { tryTool } from "./trial.ts";

/** Declared by the server, ahead of this bundle. */
declare const TASK: RecorderTask;

if (location.pathname === new URL(RECORDER_ROUTE, import.meta.url).pathname) {
  sessionStorage.setItem(TICKET_KEY, TASK.ticket);
  location.replace(TASK.start);
} else if (window === top) {
  if (TASK.trial) tryTool(TASK, TASK.trial);
  else record(TASK);
}
