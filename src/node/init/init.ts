import { existsSync, lstatSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { ConfigError, parseConfig } from "../../config/parse.ts";
import { codeOf, explainFileError, JobError } from "../errors.ts";
import { DEFAULT_CONFIG_FILE } from "../live/config-file.ts";
import type { Log } from "../log.ts";
import { parseTarget } from "../target.ts";
import { findBuiltFolder, lookAtSite } from "./look.ts";
import { propose } from "./propose.ts";

export interface InitOptions {
  /** A URL or a folder. By default, the built pages in the current folder. */
  source?: string;
  file: string;
  site?: string;
  log: Log;
}

const alreadyThere = (file: string) =>
  new JobError(`${file} already exists, and was left as it is. Edit it, or name a new file with --config.`);
const shellWord = (text: string) => (/^[\w./:@-]+$/.test(text) ? text : JSON.stringify(text));

const INSTALLED_SCHEMA = "./node_modules/toolfront/config.schema.json";
/** A linked command is not in the project, so there the config names the clone's copy. */
const schemaFor = (file: string) =>
  existsSync(join(dirname(file), INSTALLED_SCHEMA))
    ? INSTALLED_SCHEMA
    : new URL("../../../config.schema.json", import.meta.url).href;

export async function initConfig({ source = findBuiltFolder(), file, site, log }: InitOptions): Promise<void> {
  if (!statSync(dirname(file), { throwIfNoEntry: false })?.isDirectory()) {
    throw new ConfigError(`--config: the folder ${dirname(file)} does not exist.`);
  }
  if (lstatSync(file, { throwIfNoEntry: false })) throw alreadyThere(file);
  parseConfig({ site }, "--site");
  const target = source === undefined ? undefined : parseTarget(source);

  log.info(source ? `Looking at ${source}.` : "No built pages are here, so the config holds the defaults.");
  const sighting =
    target &&
    (await lookAtSite(target, site).catch((error) => {
      throw error instanceof JobError
        ? new JobError(`Cannot read ${source} (${error.message}). Nothing was written.`)
        : error;
    }));
  const { config, notes } = propose(site, sighting);
  // `wx`, since the file may have appeared during the crawl.
  await writeFile(file, `${JSON.stringify({ $schema: schemaFor(file), ...config }, null, 2)}\n`, { flag: "wx" }).catch(
    (error) => {
      if (codeOf(error) === "EEXIST") throw alreadyThere(file);
      explainFileError(error);
    },
  );

  if (sighting?.obstacle) log.warn(`The home page would get no tools: ${sighting.obstacle}.`);
  for (const note of notes) log.info(note);
  log.info(
    `Wrote ${file}. Before going live, add ${site ? "" : '"site" (the public address) and '}"originTrialTokens".`,
  );
  const flag = file === DEFAULT_CONFIG_FILE ? "" : ` --config ${shellWord(file)}`;
  log.info(`Next:\n  toolfront serve ${source ? shellWord(source) : "<url-or-folder>"}${flag} --admin-port 8081`);
}
