// Which packs a config has, and what it says about each.
import type { ActingLimits, OwnerAnswer, Pack } from "../core/pack.ts";
import { packsWith } from "../packs/index.ts";
import { isPackChosen, packOptions } from "./derived.ts";
import type { Config } from "./schema.ts";

/** A plugin's code for browsers, bundled. */
export interface PluginScripts {
  page?: string;
  handlers?: string;
  /** An expression whose value is the probe. */
  probe?: string;
}

/** A pack of the owner's own, loaded. */
export interface Plugin extends Pack {
  scripts(hosting: { server: boolean }): PluginScripts;
}

/** Under a symbol, so that a config stays plain data: copies keep it, and JSON and other processes do not see it. */
const PLUGINS = Symbol("plugins");

export function withPlugins(config: Config, plugins: readonly Plugin[]): Config {
  return plugins.length > 0 ? Object.assign({}, config, { [PLUGINS]: plugins }) : config;
}

export function pluginsOf(config: Config & { [PLUGINS]?: readonly Plugin[] }): readonly Plugin[] {
  const plugins = config[PLUGINS] ?? [];
  if (plugins.length !== config.plugins.length) throw new Error("the config's plugins are not loaded here");
  return plugins;
}

/** The built-in packs and the plugins, on or off, in order of priority. */
export function packsOf(config: Config): readonly Pack[] {
  return packsWith(pluginsOf(config));
}

/** Whether the owner switched the pack on themselves. Known only for packs that yield their names. */
function isPackNamed(config: Config, id: string): boolean {
  return config.packs[id] !== undefined && isPackChosen(config, id);
}

export function actingLimits(config: Config, forPack: string): ActingLimits {
  const all = packsOf(config).flatMap(
    (pack) =>
      pack.limits?.(packOptions(config, pack), { isOn: isPackChosen(config, pack.id), overrides: config.tools }) ?? [],
  );
  return {
    mayAct: isPackNamed(config, forPack) || all.every(({ mayAct = true }) => mayAct),
    hiddenForms: all.flatMap(({ hiddenForms = [] }) => hiddenForms),
    hiddenTools: all.flatMap(({ hiddenTools = [] }) => hiddenTools),
    hiddenProducts: all.flatMap(({ hiddenProducts = [] }) => hiddenProducts),
    controls: all.flatMap(({ controls = [] }) => controls),
  };
}

export function ownerAnswers(config: Config): OwnerAnswer[] {
  return packsOf(config).flatMap(
    (pack) => (isPackChosen(config, pack.id) && pack.answers?.(packOptions(config, pack))) || [],
  );
}
