import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { startProcess } from "../support/cli.js";
import { modulesWith, packagePath, projectPath, tempFolder } from "../support/files.js";
import { freePort } from "../support/http.js";

const ENV = { ...process.env, ASTRO_TELEMETRY_DISABLED: "1", NO_COLOR: "1", NODE_ENV: undefined, VITEST: undefined };
const BINS = { vite: "vite/bin/vite.js", astro: "astro/astro.js" };

export const inFolder = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));

/** A project that has Toolfront and the frameworks installed. Their caches go to its own node_modules. */
export function project(files) {
  const parent = tempFolder(inFolder("app", { "package.json": '{"type":"module"}', ...files }));
  const root = join(parent, "app");
  symlinkSync(modulesWith("astro"), join(parent, "node_modules"));
  mkdirSync(join(root, "node_modules"));
  symlinkSync(projectPath(), join(root, "node_modules/toolfront"));
  return root;
}

function start(root, args) {
  return startProcess(process.execPath, args, { cwd: root, env: ENV, killSignal: "SIGKILL" });
}

/** Runs one of the small servers in apps/, over the project's `public` folder. */
export async function startApp(name, root) {
  const running = start(root, [projectPath(`test/hosts/apps/${name}.js`)]);
  const [, port] = await running.waitFor(/port (\d+)/);
  return { ...running, url: `http://127.0.0.1:${port}` };
}

export async function startDevServer(framework, root) {
  const port = await freePort();
  const running = start(root, [packagePath(`${BINS[framework]}`), "dev", "--host", "127.0.0.1", "--port", port]);
  await running.waitFor(/ready in/);
  return { ...running, root, url: `http://127.0.0.1:${port}` };
}

/** Returns the output folder. */
export async function buildWith(framework, root) {
  const running = start(root, [packagePath(`${BINS[framework]}`), "build"]);
  expect(await running.exited, running.output()).toBe(0);
  return join(root, "dist");
}

export function viteProject(site, base = "/") {
  const input = Object.keys(site).filter((file) => file.endsWith(".html"));
  const config = { base, appType: "mpa", build: { rollupOptions: { input } } };
  return project({
    ...site,
    "vite.config.js": `import toolfront from "toolfront/vite";
      export default { ...${JSON.stringify(config)}, plugins: [toolfront()] };`,
  });
}

export function astroProject(site, base = "/", files = {}) {
  return project({
    ...files,
    ...inFolder("src/pages", site),
    "astro.config.js": `import toolfront from "toolfront/astro";
      export default { base: "${base}", devToolbar: { enabled: false }, integrations: [toolfront()] };`,
  });
}
