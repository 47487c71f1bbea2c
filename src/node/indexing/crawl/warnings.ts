import { plural } from "../../../core/plural.ts";
import { type CrawlReport, countSkips, describeSkip, SKIP_REASONS } from "./report.ts";

export function warningsAbout(skipped: CrawlReport["skipped"], indexed: number, root: string): string[] {
  const counts = new Map(countSkips(skipped));
  const warnings: string[] = [];
  const unread = counts.get("limit");
  if (unread)
    warnings.push(
      `The crawl stopped at its limit with ${unread} addresses left. Raise crawl.maxPages, or exclude what is not content.`,
    );
  const failed = skipped.filter(({ reason }) => reason === "failed");
  if (failed[0])
    warnings.push(
      `${plural(failed.length, "page")} could not be fetched, such as ${failed[0].path}: ${failed[0].detail}. Toolfront asks again at the next crawl.`,
    );
  const guarded = skipped.filter(({ reason }) => reason === "guarded");
  if (guarded[0])
    warnings.push(
      `${guarded[0].detail} keeps strangers out, and Toolfront checks no password. So it neither indexes nor serves ${plural(guarded.length, "page")}, such as ${guarded[0].path}.`,
    );
  const shells = counts.get("shell") ?? 0;
  if (shells > 0 && shells >= indexed / 2) {
    warnings.push(
      `${plural(shells, "page")} came as an empty shell that script fills in. Use --render (or crawl.render) to read them in Chromium.`,
    );
  }
  if (indexed === 0) warnings.push(`No page was indexed. ${whyEmpty(skipped, root)}`);
  return warnings;
}

function whyEmpty(skipped: CrawlReport["skipped"], root: string): string {
  const start = skipped.find(({ path }) => path === root) ?? skipped[0];
  if (!start) return "The folder holds no HTML file.";
  const leavesSite = start.reason === "redirect" && !start.detail?.startsWith("/");
  const fix = leavesSite
    ? " If that is the site's public address, name it with --site; otherwise serve that address."
    : "";
  const others = countSkips(skipped.filter((skip) => skip !== start)).map(
    ([reason, count]) => ` ${count} more: ${SKIP_REASONS[reason]}.`,
  );
  return `${start.path} was skipped: ${describeSkip(start)}.${fix}${others.slice(0, 3).join("")}`;
}
