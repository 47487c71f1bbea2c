// The config of the build that is crawled: the site's own, with an adapter for Node in the place of the host's.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { AstroIntegration, AstroUserConfig } from "astro";

/** The adapter API changed in Astro 6. Either way, the server's entry exports `app`. */
const ENTRIES = {
  explicit: {
    source: 'import { App } from "astro/app"; export const createExports = (manifest) => ({ app: new App(manifest) });',
    settings: { exports: ["app"] },
  },
  auto: {
    source: 'import { createApp } from "astro/app/entrypoint"; export const app = createApp();',
    settings: { entrypointResolution: "auto" },
  },
};

function nodeAdapter(work: string, major: number): AstroIntegration {
  const name = "toolfront:node";
  const { source, settings } = ENTRIES[major < 6 ? "explicit" : "auto"];
  const serverEntrypoint = join(work, "entry.mjs");
  writeFileSync(serverEntrypoint, source);
  return {
    name,
    hooks: {
      "astro:config:setup": ({ updateConfig }) => {
        // A page that needs the host's own modules then fails alone, and is left out.
        const resolveId = (id: string) => (id.startsWith("cloudflare:") ? { id, external: true } : undefined);
        updateConfig({ vite: { plugins: [{ name, enforce: "pre", resolveId }] } });
      },
      "astro:config:done": ({ setAdapter }) =>
        setAdapter({
          name,
          serverEntrypoint,
          ...settings,
          adapterFeatures: { buildOutput: "server", edgeMiddleware: false },
          supportedAstroFeatures: {
            staticOutput: "stable",
            hybridOutput: "stable",
            serverOutput: "stable",
            sharpImageService: "stable",
            i18nDomains: "stable",
            envGetSecret: "stable",
          },
        }),
    },
  };
}

/** All that this build writes is in `work`. */
export function forNode(config: AstroUserConfig, work: string, major: number): object {
  return {
    ...config,
    adapter: nodeAdapter(work, major),
    outDir: join(work, "out"),
    cacheDir: join(work, "cache"),
    build: { ...config.build, client: "./client/", server: "./server/", serverEntry: "entry.mjs" },
    // Hosts' adapters bring a store of sessions. A stranger's session is empty.
    session: { driver: "memory" },
  };
}
