// A host's adapter, such as Vercel's, packs the functions inside `next build`. This one stands before it, and indexes first.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { relative } from "node:path";
import { pathToFileURL } from "node:url";
import { consoleLog } from "../../node/log.ts";
import { HOST_ADAPTER_ENV, ROUTE } from "./names.ts";

interface Output {
  pathname: string;
  /** By the path from the repository's root. */
  assets: Record<string, string>;
  assetsHashes?: Record<string, string>;
}

interface Build {
  outputs: { appRoutes: Output[]; pagesApi: Output[] };
  projectDir: string;
  repoRoot: string;
  distDir: string;
}

interface Adapter {
  name: string;
  onBuildComplete?(build: Build): Promise<void> | void;
}

const loaded = (await import(pathToFileURL(process.env[HOST_ADAPTER_ENV] ?? "").href)).default;
const host: Adapter = loaded.default ?? loaded;

export default {
  ...host,
  async onBuildComplete(build) {
    const { outputs, projectDir, repoRoot, distDir } = build;
    const { indexNextApp } = await import("./build.ts");
    const files = await indexNextApp(projectDir, relative(projectDir, distDir), consoleLog, { isWithinBuild: true });
    for (const { pathname, assets, assetsHashes = {} } of [...outputs.appRoutes, ...outputs.pagesApi]) {
      for (const file of pathname.includes(`${ROUTE}/`) ? files : []) {
        assets[relative(repoRoot, file)] = file;
        assetsHashes[relative(repoRoot, file)] = createHash("sha256").update(readFileSync(file)).digest("hex");
      }
    }
    await host.onBuildComplete?.(build);
  },
} satisfies Adapter;
