// Usage: node build.js [output folder]
import { cpSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const outdir = process.argv[2] ?? here("dist");

cpSync(here("public"), outdir, { recursive: true });
await build({
  entryPoints: [here("src/audit.jsx"), here("src/products.jsx")],
  outdir,
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  jsx: "automatic",
});
