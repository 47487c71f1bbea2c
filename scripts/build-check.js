// Bundles the two parts of `check` that tsc cannot: its script for the page, and its HTML report.
import { writeFileSync } from "node:fs";
import { build } from "esbuild";
import { licenceNotices } from "./build-browser.js";

export async function buildCheck() {
  const common = { tsconfig: "tsconfig.dom.json", bundle: true, minify: true, target: "es2022", metafile: true };
  const bundles = await Promise.all([
    build({ ...common, entryPoints: ["src/node/check/in-page/main.ts"], outfile: "dist/node/check/in-page.js" }),
    build({
      ...common,
      entryPoints: ["src/dashboard/report.tsx"],
      outfile: "dist/node/check/html-page.js",
      format: "esm",
    }),
  ]);
  const inputs = Object.assign({}, ...bundles.map(({ metafile }) => metafile.inputs));
  writeFileSync("dist/node/check/THIRD-PARTY-LICENSES.txt", licenceNotices(inputs));
}
