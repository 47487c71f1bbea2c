import { packFiles, polyfillFile, scripts, templates } from "#browser-assets";
import { usageOptions } from "../config/admin.ts";
import { accessRules, basePath, isPackOn, packOptions } from "../config/derived.ts";
import { ConfigError } from "../config/parse.ts";
import type { Config } from "../config/schema.ts";
import { type Access, createAccess } from "../core/access.ts";
import { shortHash } from "../core/hash.ts";
import { type Manifest, TOOL_DATA_FILE } from "../core/manifest.ts";
import { resolveMentions } from "../core/mentions.ts";
import type { SnapshotMeta } from "../core/snapshot.ts";
import { applyOverride, type PlannedTool } from "../core/tool.ts";
import type { CountedCall } from "../core/usage.ts";
import { packs } from "../packs/index.ts";
import { scriptTag } from "./inject/tag.ts";

export interface Hosting {
  /** A server answers tool calls. A static host does not. */
  server: boolean;
  /** Default: the path of `config.site`. */
  base?: string;
  /** Present where the host can count calls. The config decides whether it does. */
  count?(call: CountedCall): void;
}

export interface Asset {
  source: string;
  /** Its name holds its hash. */
  immutable: boolean;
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
}

export function plan(config: Config, snapshot: SnapshotMeta | undefined, hosting: Hosting): Plan {
  const base = hosting.base ?? basePath(config);
  const prefix = `${base}${config.assetFolder}/`;
  const planned = packs
    .filter(({ id }) => isPackOn(config, id))
    .map((pack) => ({
      id: pack.id,
      ...pack.plan(packOptions(config, pack), { snapshot, summary: snapshot?.packs[pack.id] }),
    }));

  const specs = planned.flatMap(({ id, tools }) => tools.map((spec) => ({ spec, pack: id })));
  const tools = specs
    .flatMap(({ spec, pack }) => applyOverride(spec, pack, config.tools[spec.name]) ?? [])
    .map((tool, _, all) => ({ ...tool, description: resolveMentions(tool.description, all) }));
  refuseNameClash(tools);

  const usage = usageOptions(config.usage);
  const manifest: Manifest = {
    packs: Object.fromEntries(
      planned.map(({ id, settings }) => {
        const { page, handlers } = packFiles[id] ?? {};
        return [id, { settings, page, handlers: hosting.server ? undefined : handlers }];
      }),
    ),
    tools: tools.map(({ outputSchema: _, data, ...tool }) => (data === undefined ? tool : { ...tool, data: true })),
    overrides: Object.fromEntries(
      Object.entries(config.tools).filter(([name]) => !specs.some(({ spec }) => spec.name === name)),
    ),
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
  const servesMarkdown = isPackOn(config, "content");
  return {
    config,
    access: createAccess(manifest.access),
    base,
    prefix,
    tag,
    tagId: shortHash([tag, ...config.originTrialTokens].join()),
    tools,
    manifest,
    assets: assetsOf(config, manifest, tools),
    binaries: planned.flatMap(({ id, withoutBinaries }) => (withoutBinaries ? [] : (packFiles[id]?.binaries ?? []))),
    servesMarkdown,
  };
}

function refuseNameClash(tools: PlannedTool[]): void {
  for (const tool of tools) {
    // Tools for different pages may share a name, but a server finds its own by name alone.
    const mayShare = (other: PlannedTool) => other.paths && tool.paths && tool.runs === "page";
    const other = tools.find((other) => other !== tool && other.name === tool.name && !mayShare(other));
    if (other) {
      const renamed = [tool, other].find(({ id, name }) => id !== name) ?? tool;
      throw new ConfigError(`tools.${renamed.id}: two tools are named "${tool.name}". Rename or hide one of them.`);
    }
  }
}

function assetsOf(config: Config, manifest: Manifest, tools: PlannedTool[]): Map<string, Asset> {
  // Pages in caches still ask for the bridge after it is switched off.
  if (!config.enabled) return new Map([["bridge.js", { source: "", immutable: false }]]);

  const assets = new Map(Object.entries(scripts).map(([name, source]) => [name, { source, immutable: true }]));
  const add = (name: string, template: string, values: Record<string, unknown>) => {
    const declarations = Object.entries(values).map(([key, value]) => `${key}=${JSON.stringify(value)}`);
    assets.set(name, { source: `const ${declarations};${template}`, immutable: false });
  };
  add("bridge.js", templates.loader, {
    RUNTIME_FILE: "./runtime.js",
    POLYFILL_FILE: config.polyfill && `./${polyfillFile}`,
  });
  add("runtime.js", templates.runtime, { MANIFEST: manifest });

  // As text for JSON.parse: in an object literal, a key named __proto__ would not be data.
  const data = JSON.stringify(Object.fromEntries(tools.map(({ id, data }) => [id, data])));
  add(TOOL_DATA_FILE, "export default JSON.parse(DATA)", { DATA: data });

  const searchTools = manifest.tools.filter(({ id }) => id === "search_site");
  if (searchTools.length > 0) {
    // People's searches are not agents' calls, so they are not counted.
    const packs = { search: manifest.packs.search };
    add("search.js", templates.search, { MANIFEST: { ...manifest, packs, tools: searchTools, usage: undefined } });
  }
  return assets;
}
