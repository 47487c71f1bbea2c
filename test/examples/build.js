import { execFile } from "node:child_process";
import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import { modulesWith, packagePath, projectPath, tempFolder } from "../support/files.js";

const node = (args, options) => promisify(execFile)(process.execPath, args, options);

/** Astro cannot compile its own components when their real path has no folder in common with the project's. */
const LINKED_CONFIG = `import config from "./astro.config.js";
export default { ...config, vite: { resolve: { preserveSymlinks: true } } };`;

export const configOf = (example) => JSON.parse(readFileSync(projectPath(`examples/${example}/toolfront.config.json`)));

/**
 * Builds a copy of examples/blog, so that builds can run side by side, and returns the output folder.
 * `files` replace the copy's own, such as its astro.config.js.
 */
export async function buildBlog(files = {}) {
  const parent = tempFolder();
  const root = join(parent, "blog");
  const filter = (path) => !["dist", ".astro", "node_modules"].includes(basename(path));
  cpSync(projectPath("examples/blog"), root, { recursive: true, filter });
  symlinkSync(modulesWith("astro"), join(parent, "node_modules"), "junction");
  writeFileSync(join(root, "linked.config.js"), LINKED_CONFIG);
  for (const [path, content] of Object.entries(files)) writeFileSync(join(root, path), content);
  // Without Vitest's own variables, which would make it a development build.
  const env = { PATH: process.env.PATH, HOME: parent, ASTRO_TELEMETRY_DISABLED: "1" };
  await node([packagePath("astro/astro.js"), "build", "--config", "linked.config.js"], { cwd: root, env });
  return join(root, "dist");
}

export async function buildService() {
  const out = tempFolder();
  await node([projectPath("examples/service/build.js"), out]);
  return out;
}
