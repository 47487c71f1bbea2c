// A plugin's modules for browsers, each as one script.
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { BuildFailure, BuildOptions } from "esbuild-wasm";

const MAX_SCRIPT_BYTES = 8 * 2 ** 20;
/** A probe is part of runtime.js, which every visitor with WebMCP loads. */
const MAX_PROBE_BYTES = 64 * 2 ** 10;

const require = createRequire(import.meta.url);
const ownFile = (path: string) => join(dirname(require.resolve("toolfront/pack")), path);

export function bundleModule(file: string): string {
  return bundle(file, MAX_SCRIPT_BYTES, { entryPoints: [file], format: "esm" });
}

/** An expression. The module runs at the probe's first use, inside its guard. */
export function bundleProbe(id: string, file: string): string {
  const contents = `import { guardProbe } from ${JSON.stringify(ownFile("node/plugins/guard-probe.js"))};
    export default guardProbe(${JSON.stringify(id)}, () => require(${JSON.stringify(file)}).probe);`;
  const stdin = { contents, resolveDir: dirname(file) };
  const code = bundle(file, MAX_PROBE_BYTES, { stdin, format: "iife", globalName: "bundled" });
  return `(()=>{${code};return bundled.default})()`;
}

function bundle(file: string, maxBytes: number, options: BuildOptions): string {
  // The WebAssembly build, because the native one has an install script. Sites without plugins never load it.
  const esbuild: typeof import("esbuild-wasm") = require("esbuild-wasm");
  let code: string;
  try {
    const { outputFiles } = esbuild.buildSync({
      ...options,
      bundle: true,
      minify: true,
      target: "es2022",
      charset: "utf8",
      alias: { "toolfront/pack": ownFile("node/plugins/for-browsers.js") },
      logLevel: "silent",
      write: false,
    });
    code = outputFiles[0]?.text ?? "";
  } catch (error) {
    const [first] = (error as Partial<BuildFailure>).errors ?? [];
    if (!first) throw error;
    const where = first.location ? ` (${first.location.file}, line ${first.location.line})` : "";
    throw new Error(`${file} cannot be bundled for browsers: ${first.text}${where}`);
  }
  if (Buffer.byteLength(code) > maxBytes) throw new Error(`${file} is over the limit of ${maxBytes} bytes, bundled`);
  return code;
}
