// The admin areas that are closed by default, and how the owner opens one.
import { accessRules, adminAreas } from "../../config/derived.ts";
import { ConfigError } from "../../config/parse.ts";
import { createAccess } from "../../core/access.ts";
import { pathMatcher } from "../../core/paths.ts";
import { EXCLUDED } from "../../edge/inject/tagging.ts";
import { addressOf } from "../../site/addresses.ts";
import type { LiveSite } from "../live/live-site.ts";
import type { ClosedArea } from "./api-types.ts";
import { prependItem, removeValue, valueAt } from "./edit-jsonc.ts";

export function closedAreas(site: LiveSite): ClosedArea[] {
  const { config, base, access } = site.state().plan;
  const skipped = site.scheduler?.status.report?.skipped.filter(({ reason }) => reason === "excluded") ?? [];
  const visited = site.untagged.list().find(({ reason }) => reason === EXCLUDED)?.pages ?? [];
  const met = [...visited, ...skipped].map(({ path }) => path);
  const areas = adminAreas(base);
  // By what each switch opens: `/admin` also closes `/admin.php`, but `!/admin` does not lift that.
  const matchers = areas.map((area) => {
    const isLifted = pathMatcher(["/*", `!${area}`]);
    return (path: string) => !isLifted(addressOf(path));
  });
  return areas.map((area, i) => {
    const address = addressOf(area.replace("*/", base));
    const others = config.exclude.filter((pattern) => pattern !== `!${area}`);
    const isClosedWith = (exclude: string[]) =>
      createAccess(accessRules({ ...config, exclude }, base)).isExcluded(address);
    return {
      area,
      isOpen: !access.isExcluded(address),
      isSetByHand: isClosedWith([`!${area}`, ...others]) === isClosedWith(others),
      seenAt: met.find((path) => matchers[i]?.(path)),
    };
  });
}

/** The entry goes first, so that whatever else the owner excludes under it stays closed. */
export function setArea(original: string, area: string, isOpen: boolean): string {
  const listed = (valueAt(original, ["exclude"]) ?? []) as string[];
  const text = listed.reduceRight(
    (edited, pattern, i) => (pattern === `!${area}` ? removeValue(edited, ["exclude", i]) : edited),
    original,
  );
  return isOpen ? prependItem(text, ["exclude"], `!${area}`) : text;
}

export function refuseFixedArea(site: LiveSite, area: string): void {
  const found = closedAreas(site).find((closed) => closed.area === area);
  if (!found) throw new ConfigError(`${area.slice(0, 200)} is not one of the areas that are closed by default.`);
  if (found.isSetByHand)
    throw new ConfigError(`Another entry of "exclude" decides on ${area}. Change it in the config.`);
}
