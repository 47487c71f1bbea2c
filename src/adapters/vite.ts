import { resolve } from "node:path";
import type { Plugin } from "vite";
import { buildSite } from "../node/build/build-site.ts";
import { attachToDevServer } from "../node/embed/dev-server.ts";
import { libraryLog } from "../node/embed/embedded-site.ts";
import { configOf, type ToolfrontOptions } from "../node/embed/options.ts";

/**
 * Gives a Vite site its tools, in the dev server and in the build.
 *
 * @example
 * export default defineConfig({ plugins: [toolfront()] });
 */
export function toolfront(options: Pick<ToolfrontOptions, "config"> = {}): Plugin {
  const config = configOf(options);
  // A restarting dev server closes the old one after it has made the new one.
  const stops = new WeakMap<object, () => Promise<void>>();
  const outputs = new WeakMap<object, string>();
  return {
    name: "toolfront",
    applyToEnvironment: ({ config }) => config.consumer === "client",
    configureServer(server) {
      stops.set(server.environments.client, attachToDevServer(server, config, server.config.base));
    },
    writeBundle({ dir }, bundle) {
      // A library, or the client half of a server-rendered app, has no pages.
      if (dir && Object.keys(bundle).some((file) => file.endsWith(".html"))) outputs.set(this.environment, dir);
    },
    closeBundle: {
      // After plugins that prerender pages.
      order: "post",
      sequential: true,
      async handler() {
        await stops.get(this.environment)?.();
        const dir = outputs.get(this.environment);
        if (!dir) return;
        outputs.delete(this.environment);
        const { root, base } = this.environment.config;
        // A relative base, or one on a CDN, does not say where the pages are.
        const pagesBase = /^\/[^/]/.test(base) ? base : undefined;
        await buildSite({ folder: resolve(root, dir), base: pagesBase, config, log: libraryLog });
      },
    },
  };
}

export default toolfront;
