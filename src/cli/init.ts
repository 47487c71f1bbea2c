import type { Command } from "commander";
import { DEFAULT_CONFIG_FILE } from "../node/live/config-file.ts";
import { consoleLog as log } from "../node/log.ts";
import { siteOption } from "./options.ts";

export function initCommand(program: Command): void {
  program
    .command("init")
    .description("look at a site, and write a small starting config")
    .argument("[url-or-folder]", "the running site, or its built files (default: the built files found here)")
    .addOption(siteOption())
    .option("--config <file>", "the file to write; it must not exist", DEFAULT_CONFIG_FILE)
    .action(async (source: string | undefined, flags: { site?: string; config: string }) => {
      const { initConfig } = await import("../node/init/init.ts");
      await initConfig({ source, file: flags.config, site: flags.site, log });
    });
}
