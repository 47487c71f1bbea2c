import { statSync } from "node:fs";
import { dirname } from "node:path";
import type { Command } from "commander";
import writeFileAtomic from "write-file-atomic";
import { ConfigError } from "../config/parse.ts";
import { explainFileError } from "../node/errors.ts";
import { printable } from "../node/log.ts";
import { parseSiteUrl } from "../node/target.ts";
import { settleOption, wholeNumber } from "./options.ts";

interface CheckFlags {
  json?: boolean;
  html?: string;
  call?: boolean;
  timeout?: number;
  browser: boolean;
  settle?: number;
}

export function checkCommand(program: Command): void {
  program
    .command("check")
    .description("report how ready a page is for agents, with or without Toolfront")
    .argument("<url>", "the page")
    .option("--json", "print the report as JSON")
    .option("--html <file>", "also write the report as one HTML file")
    .option("--call", "call each read-only tool once")
    .option("--timeout <seconds>", "how long one of those calls may take (default: 10)", wholeNumber(1, 600))
    .option("--no-browser", "read the page and its scripts without running them, for a partial result")
    .addOption(settleOption())
    .action(async (address: string, flags: CheckFlags) => {
      const url = parseSiteUrl(address);
      if (flags.call && !flags.browser) throw new ConfigError("--call needs a browser. Leave out --no-browser.");
      if (flags.html !== undefined) refuseUnwritable(flags.html);
      const { checkSite } = await import("../node/check/check-site.ts");
      const report = await checkSite(url, {
        call: flags.call,
        callSeconds: flags.timeout,
        settleMs: flags.settle,
        browser: flags.browser ? undefined : false,
      });
      const { renderText } = await import("../node/check/terminal.ts");
      const inColour = process.stdout.isTTY && process.stdout.hasColors();
      console.log(flags.json ? toJson(report) : renderText(report, inColour));
      if (flags.html !== undefined) {
        const { renderHtml } = await import("../node/check/html.ts");
        await writeFileAtomic(flags.html, await renderHtml(report)).catch(explainFileError);
        console.error(printable(`The report is in ${flags.html}.`));
      }
      if (report.summary.errors > 0) process.exitCode = 1;
    });
}

/** JSON leaves DEL and the C1 controls as they are, and terminals obey those. */
const toJson = (value: object) =>
  JSON.stringify(value, null, 2).replace(/[\x7f-\x9f]/g, (control) => `\\u00${control.charCodeAt(0).toString(16)}`);

/** Before the check, so that its work is not lost. */
function refuseUnwritable(file: string): void {
  const isFolder = (path: string) => statSync(path, { throwIfNoEntry: false })?.isDirectory();
  if (!isFolder(dirname(file))) throw new ConfigError(`--html: the folder ${dirname(file)} does not exist.`);
  if (!file || isFolder(file)) throw new ConfigError("--html takes the name of a file, such as report.html.");
}
