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
  /** The content pack's `withCookies`. */
  ownersList?: string[];
  /** Asks for another look at the page. */
  refresh(): void;
  lastMove?: Move;
}
