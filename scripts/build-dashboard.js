// Bundles the dashboard into dist/dashboard, which the admin port serves.
import { writeFileSync } from "node:fs";
import { build } from "esbuild";
import { licenceNotices } from "./build-browser.js";

export async function buildDashboard() {
  const { metafile } = await build({
    entryPoints: ["main.tsx", "index.html", "icon.svg"].map((name) => `src/dashboard/${name}`),
    loader: { ".html": "copy", ".svg": "copy" },
    outdir: "dist/dashboard",
    tsconfig: "tsconfig.dom.json",
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    metafile: true,
  });
  writeFileSync("dist/dashboard/THIRD-PARTY-LICENSES.txt", licenceNotices(metafile.inputs));
}
