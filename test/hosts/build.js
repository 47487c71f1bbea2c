import { createRequire } from "node:module";
import { parseConfig } from "../../src/config/parse.ts";

// The built module, as it finds the package's own files.
const { buildSite } = createRequire(import.meta.url)("../../dist/node/build/build-site.js");

export const RECORD = "webmcp/toolfront-build.json";

/** Returns what the build printed. */
export async function build(folder, { config = {}, ...options } = {}) {
  const lines = [];
  const log = { info: (line) => lines.push(line), warn: (line) => lines.push(`warning: ${line}`) };
  await buildSite({
    folder,
    config: parseConfig({ ...config, packs: { c2pa: false, ...config.packs } }),
    log,
    ...options,
  });
  return lines.join("\n");
}
