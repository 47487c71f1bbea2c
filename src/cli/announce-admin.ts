import { ADMIN_AREAS } from "../config/derived.ts";
import { pathMatcher } from "../core/paths.ts";
import type { Plan } from "../edge/plan.ts";
import type { CrawlReport } from "../node/indexing/crawl/report.ts";
import { addressOf } from "../site/addresses.ts";

/** No crawl finds an application that nothing links to, so its owner is told in any case. */
export function describeAdminArea({ access, base, config }: Plan, report?: CrawlReport): string | undefined {
  const areas = ADMIN_AREAS.flatMap((area) => (area.startsWith("/") ? base + area.slice(1) : []));
  const isMet = (area: string) => report?.skipped.some(({ path }) => pathMatcher([area])(addressOf(path)));
  const area = areas.find(isMet) ?? `${base}admin`;
  const address = addressOf(area);
  if (!access.isExcluded(address) || pathMatcher(config.exclude)(address)) return undefined;
  return `Admin areas such as ${area} get no tools. To open that one, add "!${area}" to "exclude" in the config.`;
}
