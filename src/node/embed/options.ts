import { parseConfig } from "../../config/parse.ts";
import type { Config, ConfigInput } from "../../config/schema.ts";
import { plan } from "../../edge/plan.ts";
import { loadConfig } from "../live/config-file.ts";

export interface ToolfrontOptions {
  /** The config, or the path of its file. Default: `toolfront.config.json`, if it exists. */
  config?: ConfigInput | string;
  /** The output folder of `toolfront index`. With it, the app is not crawled. */
  snapshot?: string;
  /** Where the index is kept between runs. Default: `.toolfront`. */
  data?: string;
}

export function configOf({ config }: Pick<ToolfrontOptions, "config">): Config {
  if (typeof config !== "object") return loadConfig(config);
  const parsed = parseConfig(config);
  // Some mistakes, such as two tools with one name, show only in a plan.
  plan(parsed, undefined, { server: true });
  return parsed;
}
