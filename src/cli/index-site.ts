import { resolve } from "node:path";
import type { Command } from "commander";
import { ConfigError } from "../config/parse.ts";
import { isWithin } from "../node/build/copy.ts";
import { explainFileError, JobError } from "../node/errors.ts";
import { loadConfig } from "../node/live/config-file.ts";
import { consoleLog as log } from "../node/log.ts";
import { parseTarget } from "../node/target.ts";
import { type ConfigFlags, configOption, renderOption, siteOption, verboseOption, withFlags } from "./options.ts";

interface IndexFlags extends ConfigFlags {
  out: string;
  data?: string;
  force?: boolean;
  verbose?: boolean;
}

export function indexCommand(program: Command): void {
  program
    .command("index")
    .description("write a site's snapshot, for replicas and Workers")
    .argument("<url-or-folder>", "the running site, or its built files")
    .requiredOption("--out <dir>", "the snapshot folder")
    .option("--data <dir>", "keep the pages in this private folder, so that the next run reads only what changed")
    .option("--force", "publish the crawl even if most of the last snapshot's pages are gone")
    .addOption(siteOption())
    .addOption(configOption())
    .addOption(renderOption())
    .addOption(verboseOption())
    .action(async (source: string, flags: IndexFlags) => {
      const { out, data, verbose } = flags;
      const config = withFlags(loadConfig(flags.config), flags);
      const { exportSnapshot } = await import("../node/indexing/export-snapshot.ts");
      if (data && isWithin(resolve(out), resolve(data)))
        throw new ConfigError("--data holds pages that are not published, so keep it outside --out.");
      const indexing = { config, out, log, verbose, isForced: flags.force, apart: { data } };
      const meta = await exportSnapshot(parseTarget(source), indexing).catch(explainFileError);
      if (meta.pageCount === 0) throw new JobError(`The snapshot in ${out} holds no page.`);
      log.info(`Snapshot ${meta.id} is in ${out}. Serve it with:\n  toolfront serve ${source} --snapshot ${out}`);
    });
}
