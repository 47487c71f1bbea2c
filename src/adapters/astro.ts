import { fileURLToPath } from "node:url";
import type { AstroIntegration } from "astro";
import { parseConfigWithoutPlugins } from "../config/parse.ts";
import { INDEXING_ENV } from "../edge/requests.ts";
import { buildSite } from "../node/build/build-site.ts";
import { attachToDevServer } from "../node/embed/dev-server.ts";
import { configOf, type ToolfrontOptions } from "../node/embed/options.ts";
import { JobError } from "../node/errors.ts";
import { listFolderPages } from "../node/indexing/crawl/folder-pages.ts";
import { indexBuild } from "./astro/index-build.ts";
import { patternsOf, sitePlugin } from "./astro/on-demand.ts";

/**
 * Gives an Astro site its tools, in the dev server, in a static build, and on a server.
 *
 * @example
 * export default defineConfig({ integrations: [toolfront()] });
 */
export function toolfront(options: Pick<ToolfrontOptions, "config"> = {}): AstroIntegration {
  let config = configOf(options);
  let base = "/";
  let stop: (() => Promise<void>) | undefined;
  let [root, paths]: [string, string[]] = [".", []];
  let files: Map<string, Buffer> | undefined;
  let hasServer = false;
  let adapter: string | undefined;
  let slash = "";
  const own = (name: string) => new URL(`./astro/${name}.js`, import.meta.url);
  if (process.env[INDEXING_ENV]) return { name: "toolfront", hooks: {} };
  return {
    name: "toolfront",
    hooks: {
      "astro:config:setup": ({ command, config: astro, addMiddleware, injectRoute, updateConfig, logger }) => {
        adapter = astro.adapter?.name;
        hasServer = command === "build" && !!adapter && config.enabled;
        if (!hasServer) return;
        if (config.plugins.length > 0)
          config = parseConfigWithoutPlugins(config, "An Astro server", (message) => logger.warn(message));
        root = fileURLToPath(astro.root);
        addMiddleware({ entrypoint: own("middleware"), order: "pre" });
        addMiddleware({ entrypoint: own("passed"), order: "post" });
        for (const pattern of patternsOf(config)) injectRoute({ pattern, entrypoint: own("route"), prerender: false });
        const plugins = [sitePlugin(() => files && { config, base, files })] as never;
        updateConfig({ vite: { plugins, ssr: { noExternal: ["toolfront"] } } });
      },
      "astro:routes:resolved": ({ routes }) => {
        const pages = routes.filter(
          ({ type, origin, pathname }) =>
            type === "page" && origin === "project" && !/^\/(404|500|)$/.test(pathname ?? "/"),
        );
        paths = pages.map(({ pathname }) => `${pathname}`.slice(1));
      },
      "astro:build:start": async ({ logger }) => {
        if (!hasServer) return;
        const site = { root, base, paths: paths.map((path) => base + path + slash) };
        files = await indexBuild(site, config, logger).catch((error) => {
          // There a sound site may need the host for every page.
          if (adapter !== "@astrojs/cloudflare" || !(error instanceof JobError)) throw error;
          logger.warn(`${error.message}\nThe site does not run outside Cloudflare, so it gets no index and no search.`);
          return new Map();
        });
      },
      "astro:config:done": ({ config: astro }) => {
        base = astro.base.replace(/\/?$/, "/");
        slash = astro.trailingSlash === "never" || astro.build.format !== "directory" ? "" : "/";
        if (astro.site) config = { ...config, site: config.site ?? new URL(base, astro.site).href };
      },
      "astro:server:setup": async ({ server }) => {
        await stop?.();
        stop = attachToDevServer(server, config, base);
      },
      "astro:server:done": () => stop?.(),
      "astro:build:done": async ({ dir, logger }) => {
        if (hasServer) return;
        const folder = fileURLToPath(dir);
        if (listFolderPages(folder).length > 0) await buildSite({ folder, base, config, log: logger });
        else logger.warn("No page is built as a file. Put `toolfront serve` in front of the server instead.");
      },
    },
  };
}

export default toolfront;
