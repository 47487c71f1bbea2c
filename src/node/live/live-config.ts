import { createHash } from "node:crypto";
import { existsSync, unwatchFile, watchFile } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { isPackChosen, packOptions } from "../../config/derived.ts";
import { packsOf } from "../../config/packs.ts";
import { ConfigError } from "../../config/parse.ts";
import type { Config } from "../../config/schema.ts";
import { messageOf } from "../../core/errors.ts";
import { plan } from "../../edge/plan.ts";
import { JobError } from "../errors.ts";
import type { Log } from "../log.ts";
import { parseConfigText, readConfigText, writeConfigText } from "./config-file.ts";
import type { LiveSite } from "./live-site.ts";

/** Asked, not watched: the file may not exist yet, and swapped links and network file systems send no events. */
const CHECK_EVERY_MS = 400;
/** Some editors save in several steps. */
const SETTLE_MS = 100;
const NEW_FILE = '{\n  "version": 1\n}\n';

export interface ConfigSource {
  path: string;
  /** Applies what beats the file: the command line's flags. */
  override(config: Config): Config;
}

/** The file is no longer what an edit was based on. */
export class ConflictError extends Error {
  override name = "ConflictError";
}

/** Keeps a site's config equal to its file, whether that is edited by hand or through `edit`. */
export class LiveConfig {
  readonly path: string;
  /** Why the file as it stands is not the config that runs. */
  problem: string | undefined;
  readonly #source: ConfigSource;
  readonly #site: LiveSite;
  readonly #log: Log;
  /** Of the config that runs. Undefined while there has been no file. */
  #text: string | undefined;

  constructor(source: ConfigSource, site: LiveSite, log: Log) {
    this.path = source.path;
    this.#source = source;
    this.#site = site;
    this.#log = log;
    let settling: NodeJS.Timeout | undefined;
    const onChange = () => {
      clearTimeout(settling);
      settling = setTimeout(() => this.#reload(), SETTLE_MS).unref();
    };
    watchFile(this.path, { interval: CHECK_EVERY_MS, persistent: false }, onChange);
    site.once("close", () => unwatchFile(this.path, onChange));
    this.#reload();
  }

  get revision(): string {
    return createHash("sha256")
      .update(this.#text ?? "")
      .digest("base64url");
  }

  /** Saves and applies a change to the file's text, unless the file has changed since `revision`. */
  edit(revision: string, change: (text: string) => string): void {
    // All in one turn of the event loop, so that two edits cannot cross.
    this.#reload();
    if (this.problem) throw new ConflictError(`Nothing was saved. Correct the file first: ${this.problem}`);
    if (revision !== this.revision) {
      throw new ConflictError(`Nothing was saved, because ${this.path} has changed meanwhile. Look again, then retry.`);
    }
    const text = change(this.#text ?? NEW_FILE);
    const config = this.#parse(text);
    try {
      writeConfigText(this.path, text);
    } catch (error) {
      throw new JobError(`Nothing was saved: ${this.path} cannot be replaced (${messageOf(error)}).`);
    }
    this.#apply(text, config);
  }

  #reload(): void {
    try {
      const text = existsSync(this.path) ? readConfigText(this.path) : undefined;
      // Falling back to the defaults would publish what the file excluded.
      if (text === undefined && this.#text !== undefined) {
        throw new ConfigError(`${this.path}: the file is gone. Write {} to it for the defaults.`);
      }
      const hasChanged = text !== undefined && text !== this.#text && this.#apply(text, this.#parse(text));
      if (hasChanged || this.problem) this.#log.info(`Reloaded ${this.path}.`);
      this.problem = undefined;
    } catch (error) {
      const problem = messageOf(error);
      if (problem !== this.problem) this.#log.warn(`${problem}\nThe last good config keeps running.`);
      this.problem = problem;
    }
  }

  #parse(text: string): Config {
    const config = this.#source.override(parseConfigText(text, this.path));
    // A new name may clash with a tool that only this snapshot brings.
    plan(config, this.#site.state().snapshot?.meta, { server: true });
    return config;
  }

  /** Returns whether the text means anything new. */
  #apply(text: string, config: Config): boolean {
    const before = this.#site.config;
    this.#text = text;
    if (isDeepStrictEqual(before, config)) return false;
    this.#site.setConfig(config);
    if (!isDeepStrictEqual(crawlSettings(before), crawlSettings(config))) this.#site.scheduler?.refresh();
    if (before.admin.port !== config.admin.port || before.admin.host !== config.admin.host) {
      this.#log.info("The dashboard's new address takes effect at the next start.");
    }
    return true;
  }
}

function crawlSettings(config: Config): unknown[] {
  const { site, exclude, actionUrls, safeUrls, crawl, markdown, proxy } = config;
  const surveyed = packsOf(config).filter(({ survey }) => survey && !survey.ignoresOptions);
  const surveyOptions = surveyed.map((pack) => [
    pack.id,
    packOptions(config, pack),
    pack.survey?.asksSite && isPackChosen(config, pack.id),
  ]);
  return [
    site,
    exclude,
    actionUrls,
    safeUrls,
    crawl,
    markdown.main,
    markdown.remove,
    proxy.host,
    surveyOptions,
    config.plugins,
  ];
}
