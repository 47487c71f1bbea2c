// A plugin's modules for browsers, each as one script.
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const MAX_SCRIPT_BYTES = 8 * 2 ** 20;
/** A probe is part of runtime.js, which every visitor with WebMCP loads. */
const MAX_PROBE_BYTES = 64 * 2 ** 10;
const FIRST_ERROR = /\[ERROR\] (.*)(?:\s+(.+):(\d+):\d+:$)?/m;

const require = createRequire(import.meta.url);
const ownFile = (path: string) => join(dirname(require.resolve("toolfront/pack")), path);

export function bundleModule(file: string): string {
  return bundle(file, MAX_SCRIPT_BYTES, [file, "--format=esm"]);
}

/** An expression. The module runs at the probe's first use, inside its guard. */
export function bundleProbe(id: string, file: string): string {
  const contents = `import { guardProbe } from ${JSON.stringify(ownFile("node/plugins/guard-probe.js"))};
    export default guardProbe(${JSON.stringify(id)}, () => require(${JSON.stringify(file)}).probe);`;
  const code = bundle(file, MAX_PROBE_BYTES, ["--format=iife", "--global-name=bundled"], contents);
  return `(()=>{${code};return bundled.default})()`;
}

function bundle(file: string, maxBytes: number, options: string[], input = ""): string {
  const command = [
    // Optimizing esbuild's own code would take V8 five seconds, and the job takes less than one.
    "--liftoff-only",
    // The WebAssembly build, because the native one has an install script.
    require.resolve("esbuild-wasm/bin/esbuild"),
    ...options,
    ...["--bundle", "--minify", "--target=es2022", "--charset=utf8", "--log-level=error", "--color=false"],
    `--alias:toolfront/pack=${ownFile("node/plugins/for-browsers.js")}`,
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
  throw new Error(`${file} cannot be bundled for browsers: ${text}${source ? ` (${source}, line ${line})` : ""}`);
}
