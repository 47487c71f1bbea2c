import type { Command } from "commander";
import { ConfigError } from "../config/parse.ts";
import { JobError } from "../node/errors.ts";
import { pagePath } from "../node/indexing/crawl/frontier.ts";
import { describeSkip } from "../node/indexing/crawl/report.ts";
import { latestReport } from "../node/indexing/data-folder.ts";
import { consoleLog as log } from "../node/log.ts";
import { dataOption } from "./options.ts";

export function whyCommand(program: Command): void {
  program
    .command("why")
    .description("say whether the last crawl indexed a page, and why not")
    .argument("<path>", "the page's path or URL")
    .addOption(dataOption())
    .action((address: string, flags: { data: string }) => {
      const url = URL.parse(address, "http://site/");
      if (!url) throw new ConfigError(`${address} is not a path or a URL.`);
      const report = latestReport(flags.data);
      if (!report)
        throw new JobError(`No crawl has finished in ${flags.data}. Give the --data folder that serve uses.`);
      const spellings = [pagePath(url), pagePath(url).replace(/\/index\.html$/, "/")];
      const skip = report.skipped.find(({ path }) => spellings.includes(path));
      if (spellings.some((path) => report.indexed.includes(path))) log.info(`${spellings[0]} is indexed.`);
      else if (skip) log.info(`${skip.path} was skipped: ${describeSkip(skip)}.`);
      else
        log.info(`${spellings[0]} was not found: no crawled page, sitemap or feed links to it. Add it to crawl.start.`);
    });
}
