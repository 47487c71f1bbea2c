// Configs with their plugins loaded.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { meaningOf } from "../../config/derived.ts";
import { type Plugin, withPlugins } from "../../config/packs.ts";
import { ConfigError, parseConfig, pluginNamesIn } from "../../config/parse.ts";
import type { Config } from "../../config/schema.ts";
import { plan } from "../../edge/plan.ts";
import { packsWith } from "../../packs/index.ts";
import { entryOf } from "./locate.ts";
import { openPlugin, pluginError } from "./plugin.ts";

/** By entry file. Node loads a module once, too, so a change to a plugin takes a restart. */
const opened = new Map<string, Plugin>();

function loadPlugins(names: string[], folder: string): Map<string, Plugin> {
  const loaded = new Map<string, Plugin>();
  for (const name of names) {
    try {
      const entry = entryOf(name, folder);
      const plugin = opened.get(entry) ?? openPlugin(name, entry);
      if (packsWith([...loaded.values()]).some(({ id }) => id === plugin.id))
        throw new Error(`another pack has the id "${plugin.id}"`);
      opened.set(entry, plugin);
      loaded.set(entry, plugin);
    } catch (error) {
      throw pluginError(name, error);
    }
  }
  return loaded;
}

/** A folder's whole path, or else a name on Hugging Face. */
function locateModel(model: string, folder: string, source: string): string {
  if (existsSync(resolve(folder, model))) return resolve(folder, model);
  if (/^\w[\w.-]*(\/\w[\w.-]*)?$/.test(model)) return model;
  throw new ConfigError(
    `${source}: packs.search.meaning.model: ${model} is neither a folder nor a name on Hugging Face.`,
  );
}

/** Checks a config in full, with the plugins that it names from `folder`. `source` names it in errors. */
export function acceptConfig(input: unknown, source: string, folder: string): Config {
  const naming = <T>(step: () => T): T => {
    try {
      return step();
    } catch (error) {
      throw error instanceof ConfigError ? new ConfigError(`${source}: ${error.message}`) : error;
    }
  };
  const names = pluginNamesIn(input, source);
  const plugins = naming(() => loadPlugins(names, folder));
  const config = { ...parseConfig(input, source, [...plugins.values()]), plugins: [...plugins.keys()] };
  const meaning = meaningOf(config);
  if (meaning && !meaning.url) meaning.model = locateModel(meaning.model, folder, source);
  // Some mistakes, such as two tools with one name, show only in a plan.
  naming(() => plan(config, undefined, { server: true }));
  return config;
}

/** For an accepted config that has crossed to another process or thread. Its `plugins` are whole paths. */
export function reloadPlugins(config: Config): Config {
  // Only the server's own thread sends scripts to browsers, and bundling them would hold up the first call here.
  const plugins = [...loadPlugins(config.plugins, ".").values()].map((plugin) => ({ ...plugin, scripts: () => ({}) }));
  return withPlugins(config, plugins);
}
