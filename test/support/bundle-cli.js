// The tests start the command hundreds of times, and Node takes 0.7 s to load its 500 modules in each process and
// thread. So they run dist as a bundle, from bytecode. The tests of the package and of the library load dist as it is.
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join, relative, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";

/** These read their own files, or are seldom loaded. */
const EXTERNAL = ["playwright-core", "pino", "tinypool", "prom-client", "jsonc-parser", "write-file-atomic"];
const MAIN = "cli/main.js";
const WORKER_URL = /new URL\("([^"]*worker\.js)", import\.meta\.url\)/g;
const COMPUTED_IMPORT = /\bawait import\((?!")/g;
const quoted = JSON.stringify;

/** Only a script can be kept as bytecode, and a script has no imports. So the launcher hands it what it needs. */
function asScript(dist, outdir) {
  const urlOf = (path) => quoted(pathToFileURL(path).href);
  const setup = (bundler) => {
    bundler.onResolve({ filter: /^[^./#]/ }, ({ path, kind }) => {
      if (!isBuiltin(path) && !EXTERNAL.includes(path)) return undefined;
      return kind === "require-call" ? { path, external: true } : { path, namespace: "required" };
    });
    bundler.onLoad({ filter: /./, namespace: "required" }, ({ path }) => ({
      contents: `module.exports = require(${quoted(path)});`,
    }));
    // A module keeps its own address, and starts the bundle's workers.
    bundler.onLoad({ filter: /\.js$/ }, ({ path }) => {
      if (!/^(node|cli|adapters)\b/.test(relative(dist, path))) return undefined;
      const bundled = (name) => join(outdir, relative(dist, resolve(dirname(path), name)));
      const contents = readFileSync(path, "utf8")
        .replace(WORKER_URL, (_, name) => `new URL(${urlOf(bundled(name))})`)
        .replace(COMPUTED_IMPORT, "await importModule(")
        .replaceAll("import.meta.url", urlOf(path));
      return { contents };
    });
  };
  return { name: "as-script", setup };
}

const launcherOf = (script, use) => `
import { createRequire } from "node:module";
const require = createRequire(import.meta.url);
const run = require(${quoted(join(import.meta.dirname, "run-compiled.cjs"))})(${quoted(script)}, ${use});
// Tinypool finds a thread's tasks in the default export.
export default await run(require, (name) => import(name)).then((exported) => exported.default ?? exported);
`;

async function bundle(dist, outdir, name) {
  const outfile = join(outdir, name.replace(/\.js$/, ".script.js"));
  await build({
    stdin: { contents: `import * as entry from "./${name}"; exported = entry;`, resolveDir: dist },
    outfile,
    bundle: true,
    format: "esm",
    minifyWhitespace: true,
    lineLimit: 200,
    platform: "node",
    banner: { js: '(async (require, importModule, exported) => { "use strict";' },
    footer: { js: "return exported; })" },
    plugins: [asScript(dist, outdir)],
  });
  writeFileSync(join(outdir, name), launcherOf(outfile, name === MAIN ? "process.argv[2]" : ""));
}

/** Returns the path of the command. */
export async function bundleCli(project, outdir) {
  const dist = join(project, "dist");
  const workers = readdirSync(dist, { recursive: true }).filter((name) => /^node.*(?<!service-)worker\.js$/.test(name));
  await Promise.all([MAIN, ...workers].map((name) => bundle(dist, outdir, name)));
  writeFileSync(join(outdir, "package.json"), '{"type": "module"}');
  symlinkSync(join(project, "node_modules"), join(outdir, "node_modules"), "junction");
  return join(outdir, MAIN);
}
