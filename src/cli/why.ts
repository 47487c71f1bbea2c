import type { Command } from "commander";
import { ConfigError } from "../config/parse.ts";
import { JobError } from "../node/errors.ts";
import { pagePath } from "../node/indexing/crawl/frontier.ts";
import { type CrawlReport, describeSkip } from "../node/indexing/crawl/report.ts";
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
      log.info(verdictOn(pagePath(url), report));
    });
}

const stemOf = (path: string) => path.replace(/(\/index\.html?|\.html?|\/)(?=\?|$)/, "");

/** The address as it was typed comes first, and then the other ways to write it. */
export function verdictOn(asked: string, { indexed, skipped }: Pick<CrawlReport, "indexed" | "skipped">): string {
  for (const isMeant of [(path: string) => path === asked, (path: string) => stemOf(path) === stemOf(asked)]) {
    const [page, skip] = [indexed.find(isMeant), skipped.find(({ path }) => isMeant(path))];
    if (page) return `${page} is indexed.`;
    if (skip) return `${skip.path} was skipped: ${describeSkip(skip)}.`;
  }
  return `${asked} was not found: no crawled page, sitemap or feed links to it. Add it to crawl.start.`;
}
