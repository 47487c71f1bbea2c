import { resolve } from "node:path";
import type { Command } from "commander";
import { explainFileError } from "../node/errors.ts";
import { consoleLog as log } from "../node/log.ts";
import { verboseOption } from "./options.ts";

export function nextCommand(program: Command): void {
  program
    .command("next")
    .description("index a Next.js app, after `next build`")
    .argument("[folder]", "the app's folder", ".")
    .option("--dist-dir <dir>", "the app's `distDir`", ".next")
    .addOption(verboseOption())
    .action(async (folder: string, { distDir, verbose }: { distDir: string; verbose?: boolean }) => {
      const { indexNextApp } = await import("../adapters/next/build.ts");
      await indexNextApp(resolve(folder), distDir, log, { verbose }).catch(explainFileError);
    });
}
