// Indexes an Astro site with a server. The dev server shows drafts, and a built server starts only on its own host.
// So the site is built for production once more, for Node, and that build is crawled.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { ConfigError } from "../../config/parse.ts";
import type { Config } from "../../config/schema.ts";
import { INDEXING_ENV } from "../../edge/requests.ts";
import { JobError } from "../../node/errors.ts";
import { DEFAULT_DATA_FOLDER, prepareDataFolder } from "../../node/indexing/data-folder.ts";
import { filesIn, indexApp, lastOutputOf } from "../../node/indexing/index-app.ts";
import type { Log } from "../../node/log.ts";

/** In the order in which Astro looks for them. */
const CONFIG_FILES = ["mjs", "js", "ts", "mts", "cjs", "cts"].map((ending) => `astro.config.${ending}`);

const own = (name: string) => fileURLToPath(new URL(`./${name}.js`, import.meta.url));
const importPath = (from: string, file: string) => JSON.stringify(relative(from, file).replaceAll(sep, "/"));

/** Astro tells an integration neither its config file nor its mode. */
function flagsOfThisBuild(): Record<string, string | undefined> {
  const text = { type: "string" } as const;
  const options = { config: text, mode: text, site: text, base: text };
  const { values } = parseArgs({ options, strict: false });
  return Object.fromEntries(Object.keys(options).map((name) => [name, values[name]?.toString()]));
}

async function buildForNode(root: string, work: string): Promise<void> {
  const { config: named, ...flags } = flagsOfThisBuild();
  const configFile = (named ? [named] : CONFIG_FILES).map((name) => resolve(root, name)).find(existsSync);
  if (!configFile) throw new ConfigError(`Toolfront indexes a server by its astro.config file, and ${root} has none.`);
  const manifest = createRequire(join(root, "package.json")).resolve("astro/package.json");
  const { bin, version } = JSON.parse(readFileSync(manifest, "utf8"));

  const standIn = join(work, "astro.config.mjs");
  writeFileSync(
    standIn,
    `import config from ${importPath(work, configFile)};
    import { forNode } from ${importPath(work, own("for-node"))};
    export default forNode(await config, ${JSON.stringify(work)}, ${Number.parseInt(version, 10)});`,
  );
  const args = Object.entries({ ...flags, config: relative(root, standIn) }).flatMap(([name, value]) =>
    value ? [`--${name}`, value] : [],
  );
  const build = spawn(process.execPath, [join(dirname(manifest), bin.astro), "build", ...args], {
    cwd: root,
    env: { ...process.env, [INDEXING_ENV]: "1" },
  });
  const output = lastOutputOf(build);
  const [code] = await once(build, "close");
  if (code !== 0) throw new JobError(`The site did not build for Node, where Toolfront indexes it:\n${output()}`);
}

/** Returns the snapshot's files, by path. */
export async function indexBuild(
  { root, base, paths }: { root: string; base: string; paths: string[] },
  config: Config,
  log: Log,
): Promise<Map<string, Buffer>> {
  // Within the project, where the built server finds its packages.
  const work = join(root, DEFAULT_DATA_FOLDER, "astro-build");
  const out = join(work, "snapshot");
  const remove = () => rmSync(work, { recursive: true, force: true, maxRetries: 3 });
  prepareDataFolder(dirname(work));
  remove();
  mkdirSync(work);
  try {
    log.info("Building the site for Node, to index what production serves.");
    await buildForNode(root, work);
    const argsFor = (port: string) => [own("node-server"), work, base, port];
    await indexApp({ argsFor, folder: root, base, paths }, { config, out, log });
    return new Map(filesIn(out).map((file) => [relative(out, file).replaceAll(sep, "/"), readFileSync(file)]));
  } finally {
    remove();
  }
}
