import type { AccessRules } from "../core/access.ts";
import { isObject } from "../core/json.ts";
import type { Pack } from "../core/pack.ts";
import { foldPath } from "../core/paths.ts";
import { DEFAULT_MODEL, type MeaningSetting } from "../site/meaning/setting.ts";
import type { Config } from "./schema.ts";

export const ADMIN_AREAS = [
  "/admin",
  "/admin.php",
  "/_admin",
  "/administrator",
  "/phpmyadmin",
  "/ghost",
  "/typo3",
  "/umbraco",
  "*/wp-admin",
  "*/wp-login.php",
];

/** The path under which the site lives, with both slashes. */
export function basePath(config: Config): string {
  return config.site ? new URL(config.site).pathname.replace(/\/?$/, "/") : "/";
}

export function siteOrigin(config: Config): string | undefined {
  return config.site && new URL(config.site).origin;
}

/** An owner who writes "/staff" for a site under /docs/ means /docs/staff: as written, it would hide no page. */
function alsoUnder(base: string, pattern: string): string[] {
  const [start = "", root = ""] = [pattern.replace(/[*?$].*/s, ""), base].map(foldPath);
  const isOutside = pattern.startsWith("/") && !start.startsWith(root) && !root.startsWith(start);
  return isOutside ? [pattern, base + pattern.slice(1)] : [pattern];
}

export const adminAreas = (base: string): string[] => ADMIN_AREAS.map((pattern) => pattern.replace(/^\//, base));

export function accessRules(config: Config, base: string): AccessRules {
  const excluded = config.exclude.flatMap((pattern) => alsoUnder(base, pattern));
  return { exclude: [...adminAreas(base), ...excluded], actions: config.actionUrls, safe: config.safeUrls };
}

/** The pack's own switch, whatever the master switch says. */
export function isPackChosen(config: Config, id: string): boolean {
  const setting = config.packs[id];
  return isObject(setting) ? setting.enabled !== false : setting !== false;
}

export function isPackOn(config: Config, id: string): boolean {
  return config.enabled && isPackChosen(config, id);
}

/** The pack's options: the owner's, or the defaults where the pack is only switched on or off. */
export function packOptions<Options>(config: Config, pack: Pick<Pack<Options>, "id" | "options">): Options {
  const setting = config.packs[pack.id];
  if (!isObject(setting)) return pack.options.parse({});
  const { enabled: _, ...options } = setting;
  return options as Options;
}

/** A static build has another default, and keeps this one's scripts as forwards. */
export const SERVER_ASSET_FOLDER = ".webmcp";

export const assetFolderOf = (config: Config): string => config.assetFolder ?? SERVER_ASSET_FOLDER;

/** It stands under the search pack, but serves every pack. */
export function meaningOf({ enabled, packs: { search } }: Config): MeaningSetting | undefined {
  const setting = enabled && isObject(search) && (search.meaning as MeaningSetting | boolean | undefined);
  return setting === true ? { model: DEFAULT_MODEL } : setting || undefined;
}
