import type { Manifest } from "../core/manifest.ts";
import type { Move, PageHandler } from "../core/page-pack.ts";
import type { PlannedTool } from "../core/tool.ts";

export interface OfferedTool extends PlannedTool {
  /** A discovered tool brings its own handler. */
  run?: PageHandler;
}

/** What a call needs from the runtime, which is a separate bundle. */
export interface Session {
  manifest: Manifest;
  tag: Record<string, string | undefined>;
  offered: OfferedTool[];
  lastMove?: Move;
}
