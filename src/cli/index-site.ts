import type { Command } from "commander";
import { explainFileError, JobError } from "../node/errors.ts";
import { loadConfig } from "../node/live/config-file.ts";
import { consoleLog as log } from "../node/log.ts";
import { parseTarget } from "../node/target.ts";
import { type ConfigFlags, configOption, renderOption, siteOption, verboseOption, withFlags } from "./options.ts";

interface IndexFlags extends ConfigFlags {
  out: string;
  verbose?: boolean;
}

export function indexCommand(program: Command): void {
  program
    .command("index")
    .description("write a site's snapshot, for replicas and Workers")
    .argument("<url-or-folder>", "the running site, or its built files")
    .requiredOption("--out <dir>", "the snapshot folder")
    .addOption(siteOption())
    .addOption(configOption())
    .addOption(renderOption())
    .addOption(verboseOption())
    .action(async (source: string, flags: IndexFlags) => {
      const { out, verbose } = flags;
      const config = withFlags(loadConfig(flags.config), flags);
      const { exportSnapshot } = await import("../node/indexing/export-snapshot.ts");
      const meta = await exportSnapshot(parseTarget(source), { config, out, log, verbose }).catch(explainFileError);
      if (meta.pageCount === 0) throw new JobError(`The snapshot in ${out} holds no page.`);
      log.info(`Snapshot ${meta.id} is in ${out}. Serve it with:\n  npx toolfront serve ${source} --snapshot ${out}`);
    });
}
