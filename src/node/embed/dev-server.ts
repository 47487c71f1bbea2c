// What the Vite plugin and the Astro integration share: Astro's dev server is Vite's.
import type { RequestListener } from "node:http";
import { join } from "node:path";
import type { Config } from "../../config/schema.ts";
import { EmbeddedSite } from "./embedded-site.ts";
import { createMiddleware, type Middleware } from "./middleware.ts";

/** An editor or a generator writes several files; we wait until it pauses. */
const QUIET_MS = 1000;

/** The part of Vite's dev server that we use, which is the same in every version. */
export interface DevServer {
  config: { cacheDir: string };
  middlewares: RequestListener & { use(middleware: Middleware): unknown };
  watcher: { on(event: "all", listener: () => void): unknown };
}

/** Adds the tools to a dev server, and indexes again when a file changes. Returns what stops it. */
export function attachToDevServer(server: DevServer, config: Config, base: string): () => Promise<void> {
  // The dev server is the site here, not what is deployed at the public address.
  const local: Config = { ...config, site: undefined, crawl: { ...config.crawl, via: "origin" } };
  const embedded = new EmbeddedSite(local, { data: join(server.config.cacheDir, "toolfront") });
  const { site } = embedded.open(base);
  server.middlewares.use(createMiddleware(embedded, () => ({ app: server.middlewares, mountPath: base })));
  let quiet: NodeJS.Timeout | undefined;
  server.watcher.on("all", () => {
    clearTimeout(quiet);
    quiet = setTimeout(() => site.scheduler?.refresh(), QUIET_MS).unref();
  });
  return () => embedded.close();
}
