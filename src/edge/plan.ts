import { packFiles } from "#browser-assets";
import { usageOptions } from "../config/admin.ts";
import { accessRules, assetFolderOf, basePath, isPackOn, packOptions } from "../config/derived.ts";
import { actingLimits, ownerAnswers, packsOf } from "../config/packs.ts";
import type { Config } from "../config/schema.ts";
import { type Access, createAccess } from "../core/access.ts";
import { shortHash } from "../core/hash.ts";
import type { Manifest } from "../core/manifest.ts";
import type { SnapshotMeta } from "../core/snapshot.ts";
import type { PlannedTool } from "../core/tool.ts";
import type { CountedCall } from "../core/usage.ts";
import { type Asset, assetsOf, pluginFiles } from "./assets.ts";
import { scriptTag } from "./inject/tag.ts";
import { discoveredOverrides, type PlannedPack, plannedTools } from "./planned-tools.ts";

export interface Hosting {
  /** A server answers tool calls. A static host does not. */
  server: boolean;
  /** Default: the path of `config.site`. */
  base?: string;
  /** Present where the host can count calls. The config decides whether it does. */
  count?(call: CountedCall): void;
}

/** All that follows from a config and a snapshot. Servers answer from it, and `build` writes it to disk. */
export interface Plan {
  config: Config;
  access: Access;
  base: string;
  /** Where our own routes live, such as `/.webmcp/`. */
  prefix: string;
  tag: string;
  /** Changes whenever an injected page would. */
  tagId: string;
  tools: PlannedTool[];
  manifest: Manifest;
  /** Scripts, by their name under `prefix`. */
  assets: Map<string, Asset>;
  /** Names of further files under `prefix`, too large to be held as text. */
  binaries: string[];
  /** Markdown and the llms files are served. */
  servesMarkdown: boolean;
  /** The tool behind `search.js`. */
  searchTool?: PlannedTool;
}

export function plan(config: Config, snapshot: SnapshotMeta | undefined, hosting: Hosting): Plan {
  const base = hosting.base ?? basePath(config);
  const prefix = `${base}${assetFolderOf(config)}/`;
  const answers = ownerAnswers(config);
  const planned = packsOf(config)
    .filter(({ id }) => isPackOn(config, id))
    .map((pack): PlannedPack => {
      const site = { snapshot, summary: snapshot?.packs[pack.id], limits: actingLimits(config, pack.id), answers };
      return { id: pack.id, yieldsNames: pack.yieldsNames, ...pack.plan(packOptions(config, pack), site) };
    });
  const tools = plannedTools(planned, config.tools);
  const searchTool = tools.find(({ id, pack }) => planned.some((of) => of.id === pack && of.searchTool === id));
  const plugins = pluginFiles(config, hosting);

  const usage = usageOptions(config.usage);
  const manifest: Manifest = {
    packs: Object.fromEntries(
      planned.map(({ id, settings }) => {
        const { page, handlers } = plugins.names[id] ?? packFiles[id] ?? {};
        return [id, { settings, page, handlers: hosting.server ? undefined : handlers }];
      }),
    ),
    tools: tools.map(({ outputSchema: _, data, ...tool }) => (data === undefined ? tool : { ...tool, data: true })),
    overrides: discoveredOverrides(planned, config.tools),
    access: accessRules(config, base),
    base,
    maxChars: config.maxResultChars,
    server: hosting.server,
    usage: hosting.count && usage.enabled && config.enabled ? { misses: usage.misses } : undefined,
  };

  const tag = scriptTag({
    src: `${prefix}bridge.js`,
    "data-packs": planned.map(({ id }) => id).join(","),
    ...Object.assign({}, ...planned.map(({ tagAttributes }) => tagAttributes)),
  });
  return {
    config,
    access: createAccess(manifest.access),
    base,
    prefix,
    tag,
    tagId: shortHash([tag, ...config.originTrialTokens].join()),
    tools,
    manifest,
    assets: assetsOf({ config, manifest, tools, searchTool }, plugins),
    binaries: planned.flatMap(({ id, withoutBinaries }) => (withoutBinaries ? [] : (packFiles[id]?.binaries ?? []))),
    servesMarkdown: planned.some(({ servesMarkdown }) => servesMarkdown),
    searchTool,
  };
}
