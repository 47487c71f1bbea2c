// For an Astro site with a server. Its snapshot goes into the server's code, which every adapter deploys.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join, relative, sep } from "node:path";
import type { Plugin } from "vite";
import { assetFolderOf } from "../../config/derived.ts";
import type { Config } from "../../config/schema.ts";
import { indexApp } from "../../node/indexing/index-app.ts";
import type { Log } from "../../node/log.ts";

const SITE_MODULE = "virtual:toolfront";

type Files = Map<string, Buffer>;

/** A host sends its function only the addresses that have a route. These yield to the site's own. */
export const patternsOf = (config: Config) => [
  `/${assetFolderOf(config)}/[...path]`,
  "/.well-known/[...path]",
  "/[file].txt",
  "/[...path].md",
];

/** A built server starts only on its own host, so the dev server is crawled. */
export async function crawlDevServer(
  folder: string,
  config: Config,
  base: string,
  paths: string[],
  log: Log,
): Promise<Files> {
  const manifest = createRequire(join(folder, "package.json")).resolve("astro/package.json");
  const astro = join(dirname(manifest), JSON.parse(readFileSync(manifest, "utf8")).bin.astro);
  const argsFor = (port: string) => [astro, "dev", "--host", "127.0.0.1", "--port", port];
  const out = mkdtempSync(join(tmpdir(), "toolfront-astro-"));
  try {
    await indexApp({ argsFor, folder, env: { NODE_ENV: undefined }, base, paths }, { config, out, log });
    const entries = readdirSync(out, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    const files = entries.map((entry) => join(entry.parentPath, entry.name));
    return new Map(files.map((file) => [relative(out, file).replaceAll(sep, "/"), readFileSync(file)]));
  } finally {
    rmSync(out, { recursive: true, force: true });
  }
}

/** Each file of the snapshot becomes a module, which is loaded when a call needs it. */
export function sitePlugin(site: () => { config: Config; base: string; files: Files } | undefined): Plugin {
  return {
    name: "toolfront:site",
    resolveId: (id) => (id.startsWith(SITE_MODULE) ? `\0${id}` : undefined),
    load(id) {
      if (!id.startsWith(`\0${SITE_MODULE}`)) return undefined;
      const { files, ...settings } = site() ?? {};
      if (!files) return "export default undefined;";
      const file = [...files.values()][Number(id.split("/")[1])];
      if (file) return `export default "${file.toString("base64")}";`;
      const loaders = [...files.keys()].map(
        (name, n) => `[${JSON.stringify(name)}, () => import("${SITE_MODULE}/${n}")]`,
      );
      return `export default { ...JSON.parse(${JSON.stringify(JSON.stringify(settings))}), files: new Map([${loaders}]) };`;
    },
  };
}
