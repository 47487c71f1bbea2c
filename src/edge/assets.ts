// The scripts that a site serves: ours, completed with the site's own values, and its plugins'.

import { polyfillFile, scripts, templates } from "#browser-assets";
import { isPackOn } from "../config/derived.ts";
import { pluginsOf } from "../config/packs.ts";
import type { Config } from "../config/schema.ts";
import { shortHash } from "../core/hash.ts";
import { type Manifest, type PackManifest, TOOL_DATA_FILE } from "../core/manifest.ts";
import { RECORDER_ROUTE } from "../core/recording.ts";
import type { PlannedTool } from "../core/tool.ts";

export interface Asset {
  source: string;
  /** Its name holds its hash. */
  immutable: boolean;
}

interface Planned {
  config: Config;
  manifest: Manifest;
  tools: PlannedTool[];
  searchTool?: PlannedTool;
}

interface PluginFiles {
  /** By plugin id. */
  names: Record<string, PackManifest>;
  /** Sources, by file name. */
  scripts: Record<string, string>;
  /** Members of an object literal, as code. */
  probes: string[];
}

/** A page with a bare tag did not pass Toolfront, so it lacks the Origin-Trial header. Only sites with tokens pay for this. */
const JOIN_TRIAL =
  'if(!document.querySelector("script[data-packs]"))for(const content of TRIAL_TOKENS)' +
  'document.head.append(Object.assign(document.createElement("meta"),{httpEquiv:"origin-trial",content}));';

export function pluginFiles(config: Config, hosting: { server: boolean }): PluginFiles {
  const files: PluginFiles = { names: {}, scripts: {}, probes: [] };
  for (const plugin of pluginsOf(config).filter(({ id }) => isPackOn(config, id))) {
    const { page, handlers, probe } = plugin.scripts(hosting);
    const add = (kind: string, source: string) => {
      const name = `${plugin.id}-${kind}-${shortHash(source)}.js`;
      files.scripts[name] = source;
      return name;
    };
    files.names[plugin.id] = { page: page && add("page", page), handlers: handlers && add("handlers", handlers) };
    if (probe) files.probes.push(`${JSON.stringify(plugin.id)}:${probe}`);
  }
  return files;
}

export function assetsOf({ config, manifest, tools, searchTool }: Planned, plugins: PluginFiles): Map<string, Asset> {
  // Pages in caches still ask for the bridge after it is switched off.
  if (!config.enabled) return new Map([["bridge.js", { source: "", immutable: false }]]);

  const assets = new Map(
    Object.entries({ ...scripts, ...plugins.scripts }).map(([name, source]) => [name, { source, immutable: true }]),
  );
  const add = (name: string, template: string, values: Record<string, unknown>) => {
    const declarations = Object.entries(values).map(([key, value]) => `${key}=${JSON.stringify(value)}`);
    assets.set(name, { source: `const ${declarations};${template}`, immutable: false });
  };
  const hasTokens = manifest.server && config.originTrialTokens.length > 0;
  add("bridge.js", (hasTokens ? JOIN_TRIAL : "") + templates.loader, {
    ...(hasTokens && { TRIAL_TOKENS: config.originTrialTokens }),
    RUNTIME_FILE: "./runtime.js",
    POLYFILL_FILE: config.polyfill && `./${polyfillFile}`,
    RECORDER_FILE: manifest.server && `./${RECORDER_ROUTE}.js`,
  });
  add("runtime.js", `const PLUGIN_PROBES={${plugins.probes}};${templates.runtime}`, { MANIFEST: manifest });

  // As text for JSON.parse: in an object literal, a key named __proto__ would not be data.
  const data = JSON.stringify(Object.fromEntries(tools.map(({ id, data }) => [id, data])));
  add(TOOL_DATA_FILE, "export default JSON.parse(DATA)", { DATA: data });

  if (searchTool) {
    const searchTools = manifest.tools.filter(({ id }) => id === searchTool.id);
    // People's searches are not agents' calls, so they are not counted.
    const packs = { [searchTool.pack]: manifest.packs[searchTool.pack] };
    add("search.js", templates.search, { MANIFEST: { ...manifest, packs, tools: searchTools, usage: undefined } });
  }
  return assets;
}
