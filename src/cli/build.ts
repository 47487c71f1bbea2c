import type { Command } from "commander";
import { siteOrigin } from "../config/derived.ts";
import { ConfigError } from "../config/parse.ts";
import { loadConfig } from "../node/live/config-file.ts";
import { consoleLog as log } from "../node/log.ts";
import { parseTarget } from "../node/target.ts";
import { announceTokens } from "./announce-tokens.ts";
import { type ConfigFlags, configOption, renderOption, siteOption, verboseOption, withFlags } from "./options.ts";

interface BuildFlags extends ConfigFlags {
  out?: string;
  base?: string;
  verbose?: boolean;
}

export function buildCommand(program: Command): void {
  program
    .command("build")
    .description("add the tools to a built site as plain files, for any static host")
    .argument("<folder>", "the site's built files")
    .option("--out <dir>", "write a copy there, and leave the folder as it is")
    .option("--base <path>", "the path under which the folder is served (default: that of --site, or /)")
    .addOption(siteOption())
    .addOption(configOption())
    .addOption(renderOption())
    .addOption(verboseOption())
    .action(async (source: string, flags: BuildFlags) => {
      const config = withFlags(loadConfig(flags.config), flags);
      const target = parseTarget(source);
      if ("url" in target) throw new ConfigError("build takes a folder of built files. For a running site, use serve.");
      const { out, base, verbose } = flags;
      const { buildSite } = await import("../node/build/build-site.ts");
      await buildSite({ folder: target.folder, out, base, config, log, verbose });
      if (config.enabled) announceTokens(config, siteOrigin(config), log);
    });
}
