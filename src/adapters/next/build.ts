// The step after `next build`: it indexes the built app, and puts the snapshot where deployments find it.
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { ConfigError } from "../../config/parse.ts";
import { plural } from "../../core/plural.ts";
import { JobError } from "../../node/errors.ts";
import { prepareDataFolder } from "../../node/indexing/data-folder.ts";
import { filesIn, indexApp } from "../../node/indexing/index-app.ts";
import type { Log } from "../../node/log.ts";
import { type NextSite, ROUTE, SNAPSHOT_FOLDER } from "./names.ts";
import { withSnapshot } from "./traces.ts";

interface BuiltApp {
  config: { env: { TOOLFRONT_SITE?: string }; output?: string; trailingSlash?: boolean };
  /** In a monorepo, where the app lies in a standalone build. */
  relativeAppDir?: string;
}

const readJson = <T>(path: string): T | undefined =>
  existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : undefined;

/** Pages without parameters, and those that were rendered ahead. */
function pathsIn(dist: string, base: string, hasSlash: boolean): string[] {
  const fixed = readJson<{ staticRoutes?: { page: string }[] }>(join(dist, "routes-manifest.json"))?.staticRoutes ?? [];
  const rendered = readJson<{ routes: object }>(join(dist, "prerender-manifest.json"))?.routes ?? {};
  const handlers = Object.entries(readJson<Record<string, string>>(join(dist, "app-path-routes-manifest.json")) ?? {});
  const isHandler = (path: string) =>
    /^\/api(\/|$)/.test(path) || handlers.some(([file, at]) => at === path && file.endsWith("/route"));
  return [...new Set([...fixed.map(({ page }) => page), ...Object.keys(rendered)])]
    .filter((path) => !/^\/(_|404$|500$|$)/.test(path) && !isHandler(path))
    .map((path) => `${base}${path.slice(1)}${hasSlash ? "/" : ""}`);
}

function tracesIn(dist: string): string[] {
  const folders = ["app", "pages"].map((router) => join(dist, "server", router, ROUTE)).filter(existsSync);
  return folders.flatMap(filesIn).filter((file) => file.endsWith(".nft.json"));
}

/** In the build's folder, once a host's adapter has packed the snapshot, which must then stay as it is. */
const PACKED_MARK = "toolfront-packed";

/** Returns the snapshot's files. */
export async function indexNextApp(
  folder: string,
  distDir: string,
  log: Log,
  { verbose = false, isWithinBuild = false } = {},
): Promise<string[]> {
  const dist = join(folder, distDir);
  const built = readJson<BuiltApp>(join(dist, "required-server-files.json"));
  if (!built)
    throw new ConfigError(`${dist} holds no build. Run \`next build\` first, or name its folder with --dist-dir.`);
  if (!built.config.env.TOOLFRONT_SITE)
    throw new ConfigError("Wrap the config in next.config with withToolfront, from toolfront/next, and build again.");
  if (built.config.output === "export")
    throw new ConfigError("An export has no server. Run `toolfront build out` instead.");
  const { config, base }: NextSite = JSON.parse(built.config.env.TOOLFRONT_SITE);
  if (!config.enabled) {
    log.info("Toolfront is switched off, so nothing was indexed.");
    return [];
  }
  const traces = tracesIn(dist);
  if (traces.length === 0)
    throw new ConfigError(`The app has no route at ${ROUTE}/[[...path]]. Add it, and build again.`);

  const out = resolve(folder, SNAPSHOT_FOLDER);
  if (!existsSync(join(dist, PACKED_MARK))) {
    prepareDataFolder(dirname(out));
    rmSync(out, { recursive: true, force: true });
    const next = createRequire(join(folder, "package.json")).resolve("next/dist/bin/next");
    const paths = pathsIn(dist, base, !!built.config.trailingSlash);
    const argsFor = (port: string) => [next, "start", "--hostname", "127.0.0.1", "--port", port];
    const { pageCount } = await indexApp({ argsFor, folder, base, paths }, { config, out, log, verbose });
    if (pageCount === 0) throw new JobError("The app has no page that may be indexed. --verbose says why.");
    log.info(`The app's tools now answer from ${plural(pageCount, "page")}, kept in ${SNAPSHOT_FOLDER}.`);
  }
  if (isWithinBuild) writeFileSync(join(dist, PACKED_MARK), "");

  for (const trace of traces) {
    const { files = [], ...rest } = readJson<{ files: string[] }>(trace) ?? {};
    writeFileSync(trace, JSON.stringify({ ...rest, files: withSnapshot(trace, files, out, filesIn(out)) }));
  }
  if (existsSync(join(dist, "standalone"))) {
    const copy = join(dist, "standalone", built.relativeAppDir ?? "", SNAPSHOT_FOLDER);
    rmSync(copy, { recursive: true, force: true });
    cpSync(out, copy, { recursive: true });
  }
  return filesIn(out);
}
