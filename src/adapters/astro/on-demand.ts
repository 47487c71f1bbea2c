// For an Astro site with a server. Its snapshot goes into the server's code, which every adapter deploys.
import type { Plugin } from "vite";
import { assetFolderOf } from "../../config/derived.ts";
import type { Config } from "../../config/schema.ts";

const SITE_MODULE = "virtual:toolfront";

type Files = Map<string, Buffer>;

/** A host sends its function only the addresses that have a route. These yield to the site's own. */
export const patternsOf = (config: Config) => [
  `/${assetFolderOf(config)}/[...path]`,
  "/.well-known/[...path]",
  "/[file].txt",
  "/[...path].md",
];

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
