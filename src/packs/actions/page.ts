import type { ActionRules } from "../../core/action-rules.ts";
import type { PageHandler } from "../../core/page-pack.ts";
import { noteArrival } from "./arrival.ts";
import { listActions } from "./list.ts";
import { runAction } from "./run.ts";

export const handlers: Record<string, PageHandler<ActionRules>> = {
  list_page_actions: listActions,
  run_page_action: runAction,
};

/** Finds no tools: this is the hook that runs as a page loads and changes. */
export function discover(): [] {
  noteArrival();
  return [];
}
