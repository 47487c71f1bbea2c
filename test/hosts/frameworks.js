import { existsSync, mkdirSync, readFileSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { serveFolder } from "../../src/node/http/folder-server.ts";
import { SHORT_LIVED, startProcess } from "../support/cli.js";
import { modulesWith, projectPath, tempFolder } from "../support/files.js";
import { freePort } from "../support/http.js";
import { stopLater } from "../support/teardown.js";

/** Without Vitest's variables, such as DEV and MODE, which would make a development build. */
const ENV = { PATH: process.env.PATH, HOME: process.env.HOME, ASTRO_TELEMETRY_DISABLED: "1", NO_COLOR: "1" };

/** Next.js 15 and Astro 7. The tests' own package has Next.js 16 and Astro 5. */
export const MAJORS = projectPath("test/hosts/majors/node_modules");
export const hasMajors = existsSync(MAJORS);
/** For Astro 7, which needs Node 22. */
const NEWER_NODE = process.env.NEWER_NODE ?? (Number.parseInt(process.versions.node, 10) >= 22 && process.execPath);
export const canRunAstro7 = hasMajors && !!NEWER_NODE;

export const inFolder = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));

export async function serveFiles(folder, base = "/") {
  const { origin, close } = await serveFolder(folder, () => ({ base }));
  stopLater(close);
  return origin;
}

/** The folder server hides dot folders, as some static hosts do. */
export const NO_DOT = { "toolfront.config.json": '{"assetFolder":"webmcp"}' };

/** A project that has Toolfront and the frameworks installed. Their caches go to its own node_modules. */
export function project(files, modules = modulesWith("astro")) {
  const parent = tempFolder(inFolder("app", { "package.json": '{"type":"module"}', ...files }));
  const root = join(parent, "app");
  symlinkSync(modules, join(parent, "node_modules"));
  mkdirSync(join(root, "node_modules"));
  symlinkSync(projectPath(), join(root, "node_modules/toolfront"));
  return root;
}

/** Runs a script in the project. */
export function start(root, args, env) {
  const node = realpathSync(join(root, "../node_modules")) === MAJORS ? NEWER_NODE : process.execPath;
  return startProcess(node, [...SHORT_LIVED, ...args], { cwd: root, env: { ...ENV, ...env }, killSignal: "SIGKILL" });
}

export function binOf(name, root) {
  const folder = realpathSync(join(root, "../node_modules", name));
  return join(folder, JSON.parse(readFileSync(join(folder, "package.json"), "utf8")).bin[name]);
}

/** Runs one of the small servers in apps/, over the project's `public` folder. */
export async function startApp(name, root) {
  const running = start(root, [projectPath(`test/hosts/apps/${name}.js`)]);
  const [, port] = await running.waitFor(/port (\d+)/);
  return { ...running, url: `http://127.0.0.1:${port}` };
}

export async function startDevServer(framework, root) {
  const port = await freePort();
  const running = start(root, [binOf(framework, root), "dev", "--host", "127.0.0.1", "--port", port]);
  await running.waitFor(/ready in/);
  return { ...running, root, url: `http://127.0.0.1:${port}` };
}

/** Returns the output folder. */
export async function buildWith(framework, root, ...flags) {
  const running = start(root, [binOf(framework, root), "build", ...flags]);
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

export function astroProject(site, base = "/", files = {}, modules = undefined) {
  const config = `import toolfront from "toolfront/astro";
    export default { base: "${base}", devToolbar: { enabled: false }, integrations: [toolfront()] };`;
  return project({ ...files, ...inFolder("src/pages", site), "astro.config.js": config }, modules);
}
