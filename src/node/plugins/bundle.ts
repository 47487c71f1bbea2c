// A plugin's modules, each as one script.
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { compileFunction } from "node:vm";

const MAX_SCRIPT_BYTES = 8 * 2 ** 20;
/** A probe is part of runtime.js, which every visitor with WebMCP loads. */
const MAX_PROBE_BYTES = 64 * 2 ** 10;
const FIRST_ERROR = /\[ERROR\] (.*)(?:\s+(.+):(\d+):\d+:$)?/m;

const require = createRequire(import.meta.url);
const ownFile = (path: string) => join(dirname(require.resolve("toolfront/pack")), path);

export function bundleModule(file: string): string {
  return bundle(file, MAX_SCRIPT_BYTES, "browsers", [file, "--format=esm"]);
}

/** An expression. The module runs at the probe's first use, inside its guard. */
export function bundleProbe(id: string, file: string): string {
  const contents = `import { guardProbe } from ${JSON.stringify(ownFile("node/plugins/guard-probe.js"))};
    export default guardProbe(${JSON.stringify(id)}, () => require(${JSON.stringify(file)}).probe);`;
  const code = bundle(file, MAX_PROBE_BYTES, "browsers", ["--format=iife", "--global-name=bundled"], contents);
  return `(()=>{${code};return bundled.default})()`;
}

/**
 * Loads a plugin that has no Toolfront in its `node_modules`, as under a linked command, and gives it ours.
 * Node 20 has no hook that could redirect the import.
 */
export function requireWithOwnPack(file: string): object {
  const meta = { url: pathToFileURL(file).href, filename: file, dirname: dirname(file) };
  const code = bundle(file, MAX_SCRIPT_BYTES, "Node", [
    ...[file, "--platform=node", "--packages=external", "--supported:dynamic-import=false"],
    `--define:import.meta=${JSON.stringify(meta)}`,
  ]);
  const load = (name: string) => (name === "toolfront/pack" ? require : createRequire(file))(name);
  const loaded = { exports: {} };
  const given = { module: loaded, exports: loaded.exports, require: load, __filename: file, __dirname: meta.dirname };
  compileFunction(code, Object.keys(given), { filename: file })(...Object.values(given));
  return loaded.exports;
}

function bundle(file: string, maxBytes: number, target: "browsers" | "Node", options: string[], input = ""): string {
  const command = [
    // Optimizing esbuild's own code would take V8 five seconds, and the job takes less than one.
    "--liftoff-only",
    // The WebAssembly build, because the native one has an install script.
    require.resolve("esbuild-wasm/bin/esbuild"),
    ...options,
    ...["--bundle", "--target=es2022", "--charset=utf8", "--log-level=error", "--color=false"],
    ...(target === "browsers" ? ["--minify", `--alias:toolfront/pack=${ownFile("node/plugins/for-browsers.js")}`] : []),
  ];
  const { stdout, stderr, status, error } = spawnSync(process.execPath, command, {
    cwd: dirname(file),
    input,
    encoding: "utf8",
    maxBuffer: MAX_SCRIPT_BYTES,
  });
  if (Buffer.byteLength(stdout ?? "") > maxBytes)
    throw new Error(`${file} is over the limit of ${maxBytes} bytes, bundled`);
  if (error) throw error;
  if (status === 0) return stdout;
  const [, text = stderr.trim(), source, line] = FIRST_ERROR.exec(stderr) ?? [];
  throw new Error(`${file} cannot be bundled for ${target}: ${text}${source ? ` (${source}, line ${line})` : ""}`);
}
