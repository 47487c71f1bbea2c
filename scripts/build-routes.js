// Bundles the code that Astro and Next.js build into an app. They would leave its imports to the app's own
// node_modules, which may have other versions of them, or none.
import { writeFileSync } from "node:fs";
import { build } from "esbuild";
import { licenceNotices } from "./build-browser.js";

export async function buildRoutes() {
  const { metafile } = await build({
    entryPoints: ["src/adapters/astro/middleware.ts", "src/adapters/next/route.ts"],
    outdir: "dist/adapters",
    chunkNames: "bundled/[name]-[hash]",
    external: ["virtual:toolfront", "#browser-assets"],
    bundle: true,
    minify: true,
    splitting: true,
    format: "esm",
    target: "es2022",
    conditions: ["workerd", "worker"],
    metafile: true,
  });
  writeFileSync("dist/adapters/bundled/THIRD-PARTY-LICENSES.txt", licenceNotices(metafile.inputs));
}
