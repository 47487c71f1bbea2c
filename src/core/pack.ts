import type { Document } from "domhandler";
import type { ZodType } from "zod";
import type { PageDocument } from "./page-document.ts";
import type { SnapshotMeta } from "./snapshot.ts";
import type { Handlers, ToolSpec } from "./tool.ts";

/**
 * The descriptor in `src/packs/<id>/pack.ts`. It stays on the server. Beside it the build looks for
 * `handlers.ts` (tools that run anywhere), `page.ts` (tools that need the page) and `probe.ts`.
 */
export interface Pack<Options = unknown, Settings = unknown, Summary = unknown, Finding = unknown> {
  id: string;
  /** One sentence for the config reference and the dashboard. */
  summary: string;
  /** Schema of `packs.<id>`: a strict object that accepts `{}`. */
  options: ZodType<Options>;
  /** Decides, without I/O, what the pack offers on this site. */
  plan(options: Options, site: PlannedSite<Summary>): PackPlan<Settings>;
  handlers?: Handlers<Settings>;
  survey?: Survey<Options, Summary, Finding>;
}

export interface PlannedSite<Summary> {
  /** Absent until the site is indexed. */
  snapshot?: SnapshotMeta;
  /** What this pack's survey returned. */
  summary?: Summary;
}

export interface PackPlan<Settings> {
  tools: ToolSpec[];
  /** JSON for the pack's handlers. It is public, and counts towards the bridge's size. */
  settings?: Settings;
  /** Further attributes of the script tag, such as `data-mcp-url`. */
  tagAttributes?: Record<string, string>;
  /** Leaves out the pack's binary assets (its WebAssembly). */
  withoutBinaries?: boolean;
}

/** A pack's share of the snapshot. It runs for packs that are off too, so switching one on needs no crawl. */
export interface Survey<Options, Summary, Finding> {
  /** Looks at one parsed page, without changing it. The finding outlives the tree, so keep it small. */
  page?(root: Document, url: URL, options: Options): Finding | undefined;
  /** Returns a small JSON summary, which `plan` receives. Equal sites must give equal bytes. */
  finish(site: SurveyedSite<Finding>, options: Options): Summary | Promise<Summary>;
}

export interface SurveyedSite<Finding> {
  title: string;
  description?: string;
  /** The path under which the site lives: `/` or `/docs/`. */
  base: string;
  /** Every indexed page, sorted by path. */
  pages: PageDocument[];
  /** Paths that redirect to, or repeat, an indexed page, and that page's path. */
  aliases: Map<string, string>;
  /** By page path, for indexed pages only. */
  findings: Map<string, Finding>;
  /** Adds a public file to the snapshot, as `<pack id>/<name>`. */
  write(name: string, content: string | Uint8Array): void;
  /** zlib format. The platform's own call costs a third of what CompressionStream does on small files. */
  deflate(bytes: Uint8Array): Uint8Array;
  /** An anonymous request to the site. It follows no redirect, and answers 404 for files that Toolfront generates. */
  fetch(path: string, init?: { method?: string; headers?: Record<string, string>; body?: string }): Promise<Response>;
}
