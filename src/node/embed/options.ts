import type { Config, ConfigInput } from "../../config/schema.ts";
import type { Next } from "../../edge/host.ts";
import { loadConfig } from "../live/config-file.ts";
import { acceptConfig } from "../plugins/load.ts";

export interface ToolfrontOptions {
  /** The config, or the path of its file. Default: `toolfront.config.json`, if it exists. */
  config?: ConfigInput | string;
  /** The output folder of `toolfront index`. With it, the app is not crawled. */
  snapshot?: string;
  /** Answers the crawl, as no visitor. Needed where `next` is made for each request and the config has no `site`. */
  app?: Next;
  /** Where the index is kept between runs. Default: `.toolfront`. */
  data?: string;
}

export function configOf({ config }: Pick<ToolfrontOptions, "config">): Config {
  return typeof config === "object" ? acceptConfig(config, "config", ".") : loadConfig(config);
}
