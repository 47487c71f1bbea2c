// What the owner reads about a build.

import { plural } from "../../core/plural.ts";
import { ALREADY_TAGGED } from "../../edge/inject/injector.ts";
import type { Plan } from "../../edge/plan.ts";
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

export function announceBuild({ source, out, plan, written }: Build, log: Log, verbose = false): void {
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
  for (const warning of hostingWarnings(out, plan)) log.warn(warning);

  const changed = out.changes === 0 ? "nothing changed" : `${plural(out.changes, "file")} changed`;
  log.info(`Built ${out.root} to be served under ${plan.base}: ${plural(written.tagged, "page")} tagged, ${changed}.`);
  log.info(`Tools: ${plan.tools.map((tool) => tool.name).join(", ") || "none"}.`);
}

function hostingWarnings(out: Tree, { config }: Plan): string[] {
  const isOnGitHub = /\.github\.io(\/|$)/i.test(config.site ?? "") || !!out.stat("CNAME");
  return [
    isOnGitHub &&
      !out.stat(".nojekyll") &&
      "Published from a branch, GitHub Pages runs Jekyll, which turns the Markdown twins into pages. Add an empty .nojekyll file.",
    isOnGitHub &&
      config.assetFolder.startsWith(".") &&
      `GitHub Pages may leave out ${config.assetFolder}. Set "assetFolder": "webmcp" in the config.`,
    out.stat(DEFAULT_DATA_FOLDER) &&
      `Do not deploy ${out.pathOf(DEFAULT_DATA_FOLDER)}: it is what \`serve\` keeps, and names pages that are not published.`,
  ].filter((warning) => typeof warning === "string");
}
