// Options that several commands share.
import { InvalidArgumentError, Option } from "commander";
import { parseConfig } from "../config/parse.ts";
import type { Config } from "../config/schema.ts";
import { DEFAULT_DATA_FOLDER } from "../node/indexing/data-folder.ts";
import { DEFAULT_CONFIG_FILE } from "../node/live/config-file.ts";

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}

export const configOption = () =>
  new Option("--config <file>", `the config file (default: ${DEFAULT_CONFIG_FILE}, if it exists)`);
export const siteOption = () => new Option("--site <url>", "the site's public address");
export const renderOption = () => new Option("--render", "read pages in Chromium, for sites drawn by script");
export const dataOption = () =>
  new Option("--data <dir>", "where the index and the counted calls are kept").default(DEFAULT_DATA_FOLDER);
export const verboseOption = () => new Option("--verbose", "list every skipped page with its reason");
export const settleOption = () =>
  new Option("--settle <ms>", "how long the page must register nothing before its tools count as complete").argParser(
    wholeNumber(0, 60_000),
  );

export interface ConfigFlags {
  config?: string;
  site?: string;
  render?: boolean;
  originHost?: Config["proxy"]["host"];
  trustForwarded?: boolean;
  adminPort?: number;
  adminHost?: string;
}

/** Flags beat the config file. */
export function withFlags(config: Config, flags: ConfigFlags): Config {
  return {
    ...config,
    site: flags.site === undefined ? config.site : parseConfig({ site: flags.site }, "--site").site,
    crawl: { ...config.crawl, render: flags.render ?? config.crawl.render },
    proxy: {
      ...config.proxy,
      host: flags.originHost ?? config.proxy.host,
      trustForwarded: flags.trustForwarded ?? config.proxy.trustForwarded,
    },
    admin: { ...config.admin, port: flags.adminPort ?? config.admin.port, host: flags.adminHost ?? config.admin.host },
  };
}
