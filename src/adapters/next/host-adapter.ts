// A host's adapter, such as Vercel's, packs the functions inside `next build`. This one stands before it, and indexes first.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { dirname, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { consoleLog } from "../../node/log.ts";
import { HOST_ADAPTER_ENV, ROUTE } from "./names.ts";

interface Output {
  pathname: string;
  /** By the path from the repository's root. */
  assets?: Record<string, string>;
  assetsHashes?: Record<string, string>;
}

interface Build {
  /** One list in Next.js 15. */
  outputs: Output[] | { appRoutes: Output[]; pagesApi: Output[] };
  /** Next.js 15 tells neither. */
  projectDir?: string;
  repoRoot?: string;
}

interface Settings {
  configFile: string;
  distDir: string;
  outputFileTracingRoot: string;
}

interface Adapter {
  name: string;
  modifyConfig?(settings: Settings, context: unknown): Promise<Settings> | Settings;
  onBuildComplete?(build: Build): Promise<void> | void;
}

const loaded = (await import(pathToFileURL(process.env[HOST_ADAPTER_ENV] ?? "").href)).default;
const host: Adapter = loaded.default ?? loaded;

let settings: Settings;

export default {
  ...host,
  async modifyConfig(given, context) {
    settings = (await host.modifyConfig?.(given, context)) ?? given;
    return settings;
  },
  async onBuildComplete(build) {
    const { outputs, projectDir = dirname(settings.configFile), repoRoot = settings.outputFileTracingRoot } = build;
    const { indexNextApp } = await import("./build.ts");
    const files = await indexNextApp(projectDir, settings.distDir, consoleLog, { isWithinBuild: true });
    const functions = Array.isArray(outputs) ? outputs : [...outputs.appRoutes, ...outputs.pagesApi];
    for (const { pathname, assets = {}, assetsHashes = {} } of functions) {
      for (const file of pathname.includes(`${ROUTE}/`) ? files : []) {
        assets[relative(repoRoot, file)] = file;
        assetsHashes[relative(repoRoot, file)] = createHash("sha256").update(readFileSync(file)).digest("hex");
      }
    }
    await host.onBuildComplete?.(build);
  },
} satisfies Adapter;
