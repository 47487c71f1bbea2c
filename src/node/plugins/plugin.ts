// One plugin as a pack like any other, whose failures name it.
import { createRequire } from "node:module";
import { z } from "zod";
import type { Plugin, PluginScripts } from "../../config/packs.ts";
import { ConfigError } from "../../config/parse.ts";
import { messageOf } from "../../core/errors.ts";
import type { ToolSpec } from "../../core/tool.ts";
import type { PackDefinition } from "../../pack.ts";
import { codeOf } from "../errors.ts";
import { consoleLog } from "../log.ts";
import { bundleModule, bundleProbe, requireWithOwnPack } from "./bundle.ts";
import { besideEntry } from "./locate.ts";
import { checkDefinition, checkPlan } from "./shape.ts";

export function pluginError(name: string, cause: unknown): ConfigError {
  return new ConfigError(`plugins: "${name}": ${messageOf(cause).replace(/\nRequire stack:.*|\.$/s, "")}.`);
}

/** `name` is how the config spells it. */
export function openPlugin(name: string, entry: string): Plugin {
  const pack = definitionIn(entry);
  const files = {
    page: besideEntry(entry, "page"),
    handlers: besideEntry(entry, "handlers"),
    probe: besideEntry(entry, "probe"),
  };
  let forEveryHost: PluginScripts | undefined;
  let forStaticHosts: PluginScripts | undefined;

  function refuseUnanswered({ name: tool, handler = tool, runs }: ToolSpec): void {
    if (runs === "page" && !files.page) throw new Error(`${tool} runs in the page, but there is no page.js`);
    if (runs === "anywhere" && !pack.handlers?.[handler]) throw new Error(`handlers has no "${handler}"`);
  }

  return {
    ...pack,
    options: pack.options ?? z.strictObject({}),
    plan(options, site) {
      try {
        const planned: unknown = pack.plan(options, site);
        checkPlan(planned);
        planned.tools.forEach(refuseUnanswered);
        return planned;
      } catch (error) {
        if (!site.snapshot) throw pluginError(name, error);
        // The config was accepted, so the other packs' new index must still be served.
        consoleLog.warn(`${pluginError(name, error).message} It offers no tools.`);
        return { tools: [] };
      }
    },
    async listings(site) {
      try {
        return (await pack.listings?.(site)) ?? [];
      } catch (error) {
        return [{ title: pack.id, noun: "entries", advice: pluginError(name, error).message, rows: [] }];
      }
    },
    scripts({ server }) {
      try {
        forEveryHost ??= {
          page: files.page && bundleModule(files.page),
          probe: files.probe && bundleProbe(pack.id, files.probe),
        };
        // A server's handlers may hold secrets, and are never published.
        if (server || !pack.handlers) return forEveryHost;
        if (!files.handlers) throw new Error("a static host runs handlers in the browser, so it needs a handlers.js");
        forStaticHosts ??= { ...forEveryHost, handlers: bundleModule(files.handlers) };
        return forStaticHosts;
      } catch (error) {
        throw pluginError(name, error);
      }
    },
  };
}

/** Not `import()`, because the library takes its config at once, and the dashboard saves one in a single step. */
function definitionIn(entry: string): PackDefinition {
  let loaded: { default?: unknown };
  try {
    loaded = createRequire(import.meta.url)(entry);
  } catch (error) {
    if (codeOf(error) === "ERR_REQUIRE_ASYNC_MODULE") throw new Error("it may not use `await` at the top level");
    if (!/^Cannot find (package 'toolfront'|module 'toolfront\/pack')/.test(messageOf(error))) throw error;
    loaded = requireWithOwnPack(entry);
  }
  // A CommonJS module is its own default.
  const exported = "plan" in loaded && !loaded.default ? loaded : loaded.default;
  checkDefinition(exported);
  return exported;
}
