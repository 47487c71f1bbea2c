import type { Document } from "domhandler";
import type { ZodType } from "zod";
import type { Access } from "./access.ts";
import type { JsonObject } from "./json.ts";
import type { Listing, OptionsEditor } from "./listing.ts";
import type { PageDocument } from "./page-document.ts";
import type { SiteMemory } from "./site-memory.ts";
import type { Snapshot, SnapshotMeta } from "./snapshot.ts";
import type { Handlers, ToolOverride, ToolSpec } from "./tool.ts";

/**
 * The descriptor in a pack's `pack.ts`, and all that the rest of Toolfront knows about the pack. It stays on the
 * server. Beside it may stand `handlers.ts` (tools that run anywhere), `page.ts` (tools that need the page) and
 * `probe.ts`, which are bundled for browsers.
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
  /** Its tools give way, without an error, to any other that has their name or `reserves` it. */
  yieldsNames?: boolean;
  /** It obeys `limits.mayAct`: as a whole, or with the tools that one option switches. The dashboard's switches follow. */
  acting?: true | { option: string; summary: string };
  /** What the owner's choices for this pack, on or off, mean for the packs that act in the page. */
  limits?(options: Options, chosen: OwnerChoices): Partial<ActingLimits>;
  /** The names of the tools that its `discover` may register. Usage counts any other under one name for the pack. */
  discoverable?(site: PackView<Options, Summary>): string[] | Promise<string[]>;
  /** What `toolfront init` writes under `packs.<id>`, and the line that says why. */
  propose?(site: PackView<Options, Summary>): PackProposal | undefined | Promise<PackProposal | undefined>;
  /** The owner's own answers, which search gives too; and how the dashboard adds one. */
  answers?(options: Options): OwnerAnswer[];
  addAnswer?(options: OptionsEditor, entry: OwnerAnswer): void;
  /** What `context.compare` compares a query with, in order. An empty text is near nothing. */
  meaningTexts?(site: PackView<Options, Summary> & { snapshot: Snapshot }): Promise<string[]>;
  /** What the dashboard shows of the pack's findings. */
  listings?(site: PackView<Options, Summary>): Listing[] | Promise<Listing[]>;
}

export interface OwnerAnswer {
  question: string;
  answer: string;
  /** The page to cite. */
  source?: string;
}

export interface OwnerChoices {
  isOn: boolean;
  /** The config's `tools`. */
  overrides: Record<string, ToolOverride>;
}

export interface ActingLimits {
  /** Whether agents may press things in the page. Switching a pack on by name makes it true for that pack. */
  mayAct: boolean;
  /** Forms that the owner hid by their selector. */
  hiddenForms: { selector: string; paths?: string[] }[];
  /** The original names of tools that the owner hid, where the page alone knows them, as with a form's. */
  hiddenTools: string[];
  /** The names of products and services that the owner hid. */
  hiddenProducts: string[];
  /** What the owner said of single controls. The first entry that matches applies. */
  controls: { selector: string; paths?: string[]; label?: string; hidden?: boolean }[];
}

export interface PlannedSite<Summary> {
  /** Absent until the site is indexed. */
  snapshot?: SnapshotMeta;
  /** What this pack's survey returned. */
  summary?: Summary;
  limits: ActingLimits;
  /** Of all packs that are on. */
  answers?: OwnerAnswer[];
}

export interface PackPlan<Settings> {
  tools: ToolSpec[];
  /** JSON for the pack's handlers. It is public, and counts towards the bridge's size. */
  settings?: Settings;
  /** Further attributes of the script tag, such as `data-mcp-url`. */
  tagAttributes?: Record<string, string>;
  /** Leaves out the pack's binary assets (its WebAssembly). */
  withoutBinaries?: boolean;
  /** Whether a name belongs to one of the tools that the pack discovers, or was ruled out for them. */
  reserves?(name: string): boolean;
  /** The site's Markdown twins and llms files are served. */
  servesMarkdown?: boolean;
  /** The tool that `search.js` gives to the site's own scripts. */
  searchTool?: string;
}

/** The site as it is served now, for a pack's answers to the owner. */
export interface PackView<Options, Summary> {
  options: Options;
  overrides: Record<string, ToolOverride>;
  access: Access;
  snapshot?: Snapshot;
  summary?: Summary;
}

export interface PackProposal {
  options: JsonObject;
  note: string;
}

/** A pack's share of the snapshot. It runs for packs that are off too, so switching one on needs no crawl. */
export interface Survey<Options, Summary, Finding> {
  /** It sends requests of its own, so it does not run while its pack is off. */
  asksSite?: boolean;
  /** It fills `products`, so it runs first. */
  findsProducts?: boolean;
  /** It records all there is, so a change of the pack's options needs no crawl. */
  ignoresOptions?: boolean;
  /** Looks at one parsed page, without changing it. The finding outlives the tree, so keep it small. */
  page?(root: Document, url: URL, options: Options): Finding | undefined;
  /** Returns a small JSON summary, which `plan` receives. Equal sites must give equal bytes. */
  finish(site: SurveyedSite<Finding>, options: Options): Summary | Promise<Summary>;
}

export interface SurveyedProduct {
  title: string;
  price?: number;
  wasPrice?: number;
  priceIsFrom?: boolean;
  currency?: string;
  inStock?: boolean;
}

export interface SurveyedSite<Finding> {
  title: string;
  description?: string;
  /** The path under which the site lives: `/` or `/docs/`. */
  base: string;
  /** Every indexed page, sorted by path. Its `markdown` and `sections` may be read from disk at each use. */
  pages: PageDocument[];
  /** Paths that redirect to, or repeat, an indexed page, and that page's path. */
  aliases: Map<string, string>;
  /** By page path, for indexed pages only. In a built-in pack, pages may share one, so never change it. */
  findings: Map<string, Finding>;
  /** The catalogue's word on each product, by page path. */
  products?: Map<string, SurveyedProduct>;
  /** Adds a public file to the snapshot, as `<pack id>/<name>`. */
  write(name: string, content: string | Uint8Array): void;
  /** zlib format. Postings hardly shrink, so they are only wrapped where no browser will download them. */
  deflate(bytes: Uint8Array, kind?: "postings"): Uint8Array;
  /** What the last build left, where one is kept. Use it through `remembered` and `writeOnce`. */
  memory?: SiteMemory;
  /** Lets pushed pages go first. Await it often during long work. */
  giveWay?(): Promise<void> | undefined;
  /** An anonymous request to the site. It follows no redirect, and answers 404 for files that Toolfront generates. */
  fetch(path: string, init?: { method?: string; headers?: Record<string, string>; body?: string }): Promise<Response>;
}
