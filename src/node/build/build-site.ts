import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { basePath } from "../../config/derived.ts";
import { ConfigError } from "../../config/parse.ts";
import type { Config } from "../../config/schema.ts";
import { plan } from "../../edge/plan.ts";
import { explainFileError, JobError } from "../errors.ts";
import { listFolderPages } from "../indexing/crawl/folder-pages.ts";
import { indexFolder } from "../indexing/index-once.ts";
import { openStoredSnapshot } from "../indexing/snapshot-folder.ts";
import type { Log } from "../log.ts";
import { announceBuild } from "./announce.ts";
import { isPrivateName, refuseForeignOut, resolveOut } from "./copy.ts";
import { assetFiles, dataFiles, discoveryFiles, type Files, markdownFiles } from "./generated-files.ts";
import { ownFilesIn, readRecord, recordPath } from "./record.ts";
import { Tree } from "./tree.ts";
import { serveUnbuilt } from "./unbuilt-site.ts";
import { writeSite } from "./write-site.ts";

export interface BuildOptions {
  folder: string;
  /** Default: in place. */
  out?: string;
  /** Default: the path of `config.site`. */
  base?: string;
  config: Config;
  log: Log;
  verbose?: boolean;
}

/** Gives a folder of built pages its tools, as plain files. */
export function buildSite(options: BuildOptions): Promise<void> {
  return build(options).catch(explainFileError);
}

async function build(options: BuildOptions): Promise<void> {
  const { folder, config, log, verbose } = options;
  const base = options.base === undefined ? basePath(config) : parseBase(options.base);
  const source = new Tree(realpathSync(folder));
  const outRoot = resolveOut(source.root, options.out ?? folder);
  if (listFolderPages(source.root).length === 0)
    throw new JobError(`${folder} holds no HTML file. Run the site's generator first, and give its output folder.`);

  const out = outRoot === source.root ? source : new Tree(outRoot);
  mkdirSync(out.root, { recursive: true });
  const assetFolder = config.assetFolder ?? defaultAssetFolder(source);
  const record = readRecord(out, assetFolder);
  if (out !== source) refuseForeignOut(out, record);
  const builtBefore = ownFilesIn(source, readRecord(source, assetFolder));

  const generated = await generate(
    { ...options, folder: source.root, base, config: { ...config, assetFolder } },
    builtBefore,
  );
  const sourceFiles = source.list(isPrivateName).filter((file) => !builtBefore.has(file));
  const written = writeSite({ source, sourceFiles, out, record, isDefaultFolder: !config.assetFolder, ...generated });
  await announceBuild({ source, out, plan: generated.plan, written }, log, verbose);
}

/** Hosts hide folders that start with a dot or an underscore. A site about WebMCP may have the plain name in use. */
function defaultAssetFolder(source: Tree): string {
  const isTaken = source.stat("webmcp") ? !source.stat(recordPath("webmcp")) : !!source.stat("webmcp.html");
  return isTaken ? "toolfront-webmcp" : "webmcp";
}

async function generate(
  { folder, base, config, log, verbose }: BuildOptions & { base: string },
  ownFiles: Set<string>,
) {
  const scratch = mkdtempSync(join(tmpdir(), "toolfront-build-"));
  try {
    if (config.enabled) {
      const site = await serveUnbuilt(folder, { base, appFallback: config.crawl.render }, ownFiles);
      await indexFolder(folder, base, site.origin, { config, out: scratch, log, verbose }).finally(site.close);
    }
    const snapshot = await openStoredSnapshot(scratch);
    const planned = plan(config, snapshot?.meta, { server: false, base });
    const isOwners = (file: string) => existsSync(join(folder, file)) && !ownFiles.has(file);
    const none: Files = new Map();
    return {
      plan: planned,
      assets: await assetFiles(planned, snapshot ? await dataFiles(planned, snapshot, scratch) : none),
      offered: new Map([
        ...(snapshot && planned.servesMarkdown ? await markdownFiles(planned, snapshot) : none),
        ...(snapshot ? await discoveryFiles(planned, snapshot, isOwners) : none),
      ]),
    };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function parseBase(text: string): string {
  if (/[?#\\:]|\/\/|(^|\/)\.\.?(\/|$)/.test(text))
    throw new ConfigError(`--base ${text} is not a path. Write it like /docs/.`);
  return new URL(text.replace(/^\/?/, "/").replace(/\/?$/, "/"), "http://site").pathname;
}
