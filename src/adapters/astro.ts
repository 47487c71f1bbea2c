import { fileURLToPath } from "node:url";
import type { AstroIntegration } from "astro";
import { buildSite } from "../node/build/build-site.ts";
import { attachToDevServer } from "../node/embed/dev-server.ts";
import { configOf, type ToolfrontOptions } from "../node/embed/options.ts";
import { listFolderPages } from "../node/indexing/crawl/folder-pages.ts";

/**
 * Gives an Astro site its tools, in the dev server and in the pages that are built as files.
 *
 * @example
 * export default defineConfig({ integrations: [toolfront()] });
 */
export function toolfront(options: Pick<ToolfrontOptions, "config"> = {}): AstroIntegration {
  let config = configOf(options);
  let base = "/";
  let stop: (() => Promise<void>) | undefined;
  return {
    name: "toolfront",
    hooks: {
      "astro:config:done": ({ config: astro }) => {
        base = astro.base.replace(/\/?$/, "/");
        if (astro.site) config = { ...config, site: config.site ?? new URL(base, astro.site).href };
      },
      "astro:server:setup": async ({ server }) => {
        await stop?.();
        stop = attachToDevServer(server, config, base);
      },
      "astro:server:done": () => stop?.(),
      "astro:build:done": async ({ dir, logger }) => {
        const folder = fileURLToPath(dir);
        if (listFolderPages(folder).length > 0) await buildSite({ folder, base, config, log: logger });
        else logger.warn("No page is built as a file. Put `toolfront serve` in front of the server instead.");
      },
    },
  };
}

export default toolfront;
