import { cpSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { build } from "esbuild";
import jsonc from "jsonc-parser";
import { serveFolder } from "../../src/node/http/folder-server.ts";
import { readConfigText } from "../../src/node/live/config-file.ts";
import { startProcess } from "../support/cli.js";
import { projectPath, tempFolder } from "../support/files.js";
import { stopLater } from "../support/teardown.js";

const WORKERD = createRequire(import.meta.url)("workerd").default;
export const WRANGLER = jsonc.parse(readConfigText(projectPath("templates/worker/wrangler.jsonc")));

/** A copy of the template, with these files added. */
export function workerProject(files = {}, config) {
  const project = tempFolder(files);
  cpSync(projectPath("templates/worker"), project, { recursive: true, force: false });
  if (config) writeFileSync(join(project, "toolfront.config.json"), JSON.stringify(config));
  return project;
}

/**
 * Runs a project's Worker on workerd, bundled as wrangler does. A folder server stands in for Cloudflare's asset
 * store. `zone` is the origin that a Worker on a route reaches with fetch().
 */
export async function startWorker(project, { vars = WRANGLER.vars, zone } = {}) {
  await build({
    entryPoints: [join(project, WRANGLER.main)],
    outfile: join(project, "bundle.js"),
    bundle: true,
    format: "esm",
    conditions: ["workerd", "worker", "browser"],
    alias: { "toolfront/workers": createRequire(import.meta.url).resolve("toolfront/workers") },
  });
  const assets = await serveFolder(join(project, WRANGLER.assets.directory), () => ({ base: "/" }));
  stopLater(assets.close);

  const external = (url) => `external = (address = "${new URL(url).host}", http = ())`;
  const bindings = Object.entries(vars).map(([name, text]) => `(name = "${name}", text = "${text}")`);
  writeFileSync(
    join(project, "workerd.capnp"),
    `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (
      services = [
        (name = "main", worker = (
          modules = [(name = "worker", esModule = embed "bundle.js")],
          compatibilityDate = "${WRANGLER.compatibility_date}",
          bindings = [${[`(name = "${WRANGLER.assets.binding}", service = "assets")`, ...bindings]}])),
        (name = "assets", ${external(assets.origin)}),
        (name = "internet", ${zone ? external(zone) : 'network = (allow = ["local"])'}),
      ],
      sockets = [(name = "http", address = "127.0.0.1:0", http = (), service = "main")]);`,
  );
  const options = { cwd: project, killSignal: "SIGKILL" };
  const running = startProcess(WORKERD, ["serve", "workerd.capnp", "--control-fd=1"], options);
  const [, port] = await running.waitFor(/"port":(\d+)/);
  return { ...running, url: `http://127.0.0.1:${port}` };
}
