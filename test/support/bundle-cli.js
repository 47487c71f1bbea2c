// The tests start the command hundreds of times, and Node takes 0.7 s to load its 500 modules in each process and
// thread. So they run dist as a bundle. The tests of the package and of the library load dist as it is.
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";

/** These read their own files, or are seldom loaded. */
const EXTERNAL = [
  "playwright-core",
  "pino",
  "tinypool",
  "esbuild-wasm",
  "prom-client",
  "jsonc-parser",
  "write-file-atomic",
];
const WORKER_URL = /new URL\("([^"]*worker\.js)", import\.meta\.url\)/g;

/** Returns the path of the command. */
export async function bundleCli(project, outdir) {
  const dist = join(project, "dist");
  const urlOf = (path) => JSON.stringify(pathToFileURL(path).href);
  /** A module keeps its own address, and starts the bundle's workers. */
  const load = ({ path }) => {
    if (!/^(node|cli)\b/.test(relative(dist, path))) return undefined;
    const bundled = (name) => join(outdir, relative(dist, resolve(dirname(path), name)));
    const contents = readFileSync(path, "utf8")
      .replace(WORKER_URL, (_, name) => `new URL(${urlOf(bundled(name))})`)
      .replaceAll("import.meta.url", urlOf(path));
    return { contents };
  };
  const workers = readdirSync(dist, { recursive: true }).filter((name) => /^node.*worker\.js$/.test(name));
  await build({
    entryPoints: ["cli/main.js", ...workers].map((name) => join(dist, name)),
    outbase: dist,
    outdir,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    external: EXTERNAL,
    banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
    plugins: [{ name: "own-address", setup: (bundler) => bundler.onLoad({ filter: /\.js$/ }, load) }],
  });
  writeFileSync(join(outdir, "package.json"), '{"type": "module"}');
  symlinkSync(join(project, "node_modules"), join(outdir, "node_modules"), "junction");
  return join(outdir, "cli/main.js");
}
