import { ToolError } from "../../core/errors.ts";
import { SiteError } from "../errors.ts";
import { pagePath } from "../indexing/crawl/frontier.ts";
import { describeSkip } from "../indexing/crawl/report.ts";
import type { Refreshed } from "../indexing/crawl/reread.ts";
import type { IndexScheduler } from "../indexing/scheduler.ts";
import { type AdminContext, publicOrigin } from "./context.ts";

export const MAX_PUSHED_PATHS = 1000;

export function schedulerOf({ site }: AdminContext): IndexScheduler {
  if (!site.scheduler) throw new ToolError("not_allowed", "This server crawls nothing. Run `toolfront index`.");
  return site.scheduler;
}

/** A CMS's webhook may give whole addresses, under any of the site's names. */
export async function refreshPages(context: AdminContext, given: string[]): Promise<{ pages: Refreshed[] }> {
  const { connect, origin, aliases } = context.crawlAddress();
  const home = publicOrigin(context) + context.site.state().plan.base;
  const hosts = [connect, origin, home, ...aliases].map((address) => new URL(address).host);
  const paths = given.map((path) => {
    const url = URL.parse(path, home);
    if (url && hosts.includes(url.host)) return pagePath(url);
    throw new ToolError(
      "invalid_input",
      `${path.slice(0, 200)} is not a page of this site. Give a path such as /pricing.`,
    );
  });
  const scheduler = schedulerOf(context);
  const wasIndexed = new Set(scheduler.status.report?.indexed);
  const read = await scheduler.push([...new Set(paths)]).catch((error) => {
    if (!(error instanceof SiteError)) throw error;
    throw new SiteError(`The site cannot be read (${error.message}), so the index keeps its old text.`);
  });
  // A page that was read well may still be left out, as a duplicate is. Only the published report knows.
  const skips = new Map(scheduler.status.report?.skipped.map((skip) => [skip.path, skip]));
  const pages = read.map(({ path, status, detail }): Refreshed => {
    const skip = (status === "indexed" || status === "unchanged") && skips.get(path);
    return skip
      ? { path, status: wasIndexed.has(path) ? "removed" : "skipped", detail: describeSkip(skip) }
      : { path, status, detail };
  });
  return { pages };
}
