// What the owner reads about a build.

import { decodePath } from "../../core/paths.ts";
import { plural } from "../../core/plural.ts";
import { ALREADY_TAGGED } from "../../edge/inject/injector.ts";
import type { Plan } from "../../edge/plan.ts";
import { findHashingWorker, HASHING_WORKER_FIX, hashingWorkerProblem } from "../../site/service-worker.ts";
import { listFolderPages } from "../indexing/crawl/folder-pages.ts";
import { DEFAULT_DATA_FOLDER } from "../indexing/data-folder.ts";
import type { Log } from "../log.ts";
import { isWithin } from "./copy.ts";
import type { Tree } from "./tree.ts";
import type { Written } from "./write-site.ts";

const NAMED_FILES = 3;

interface Build {
  source: Tree;
  out: Tree;
  plan: Plan;
  written: Written;
}

export async function announceBuild({ source, out, plan, written }: Build, log: Log, verbose = false): Promise<void> {
  const name = (files: string[]) =>
    verbose || files.length <= NAMED_FILES
      ? files.join(", ")
      : `${files.slice(0, NAMED_FILES).join(", ")} and ${files.length - NAMED_FILES} more`;

  if (!plan.config.enabled)
    return void log.info(`Toolfront is switched off, so its tags and files in ${out.root} are gone.`);
  for (const [reason, files] of written.skipped) {
    if (reason === ALREADY_TAGGED) log.info(`Left the tag that was pasted into ${name(files)}.`);
    else log.warn(`No tag added to ${name(files)}: ${reason}.`);
  }
  const outside = listFolderPages(source.root).filter(({ realPath }) => !isWithin(source.root, realPath));
  if (outside.length > 0)
    log.warn(`No tag added to ${name(outside.map(({ file }) => file))}: a symbolic link leads out of the folder.`);
  if (written.ownersFiles.length > 0) log.info(`Kept the site's own ${name(written.ownersFiles)}.`);
  if (written.ownersFiles.includes("robots.txt"))
    log.warn(`"robots" in the config has no effect, since the site has its own robots.txt. Write the rules there.`);
  for (const warning of hostingWarnings(out, plan)) log.warn(warning);
  const worker = written.tagged > 0 && (await findHashingWorker(`${plan.base}index.html`, readerOf(out, plan)));
  if (worker) log.warn(`${hashingWorkerProblem(worker)} ${HASHING_WORKER_FIX}`);

  const changed = out.changes === 0 ? "nothing changed" : `${plural(out.changes, "file")} changed`;
  log.info(`Built ${out.root} to be served under ${plan.base}: ${plural(written.tagged, "page")} tagged, ${changed}.`);
  log.info(`Tools: ${plan.tools.map((tool) => tool.name).join(", ") || "none"}.`);
}

function readerOf(out: Tree, { base }: Plan) {
  return async (path: string) => {
    const file = decodePath(path.replace(/\?.*/s, "").slice(base.length));
    return path.startsWith(base) && !file.split(/[/\\]/).includes("..") ? out.read(file)?.toString() : undefined;
  };
}

function hostingWarnings(out: Tree, { config }: Plan): string[] {
  const isOnGitHub = /\.github\.io(\/|$)/i.test(config.site ?? "") || !!out.stat("CNAME");
  return [
    isOnGitHub &&
      !out.stat(".nojekyll") &&
      "Published from a branch, GitHub Pages runs Jekyll, which turns the Markdown twins into pages. Add an empty .nojekyll file.",
    /^[._]/.test(config.assetFolder ?? "") &&
      `Many hosts, GitHub Pages and express.static among them, hide ${config.assetFolder}. Leave "assetFolder" out of the config.`,
    out.stat(DEFAULT_DATA_FOLDER) &&
      `Do not deploy ${out.pathOf(DEFAULT_DATA_FOLDER)}: it is what \`serve\` keeps, and names pages that are not published.`,
  ].filter((warning) => typeof warning === "string");
}
