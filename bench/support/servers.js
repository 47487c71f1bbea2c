// Starts the servers that benchmarks load. All listen on loopback, and stop when the benchmark exits.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

/** The value of `--name=value` on the command line. */
export const option = (name) => process.argv.find((arg) => arg.startsWith(`--${name}=`))?.slice(name.length + 3);

/** `--cli=PATH` measures another build, such as a release's. */
export const CLI = resolve(option("cli") ?? fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url)));
export const scratch = mkdtempSync(join(tmpdir(), "toolfront-bench-"));
chmodSync(scratch, 0o755);

const children = [];
process.on("exit", () => {
  for (const child of children) child.kill("SIGKILL");
  rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
});

export async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export async function until(condition) {
  for (const deadline = Date.now() + 600_000; !(await condition().catch(() => false)); await sleep(50)) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${condition}`);
  }
}

/** `argsFor` gets the port, by default a free one. Resolves once that port answers. */
export async function startServer(command, argsFor, chosenPort) {
  const port = chosenPort ?? (await freePort());
  const child = spawn(command, argsFor(port), { cwd: scratch, stdio: ["ignore", "ignore", "inherit"] }).on(
    "error",
    (error) => {
      console.error(`This benchmark needs ${command} (${error.code}).`);
      process.exit(1);
    },
  );
  child.on("exit", (code) => {
    if (!code) return;
    console.error(`${command} ended with code ${code}.`);
    process.exit(1);
  });
  child.unref();
  children.push(child);
  const url = `http://127.0.0.1:${port}`;
  await until(() => fetch(`${url}/robots.txt`).then((response) => response.arrayBuffer()));
  return { url, port, pid: child.pid, stop: () => child.kill("SIGKILL") };
}

export function writeScratch(name, content) {
  writeFileSync(join(scratch, name), content);
  return join(scratch, name);
}

/** One process, so that its CPU time is all of nginx's. */
export function startNginx(http, server) {
  const temp = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    .map((name) => `${name}_temp_path ${scratch};`)
    .join(" ");
  return startServer("nginx", (port) => {
    const config = `daemon off; master_process off; pid ${scratch}/${port}.pid; events {}
      http { access_log off; default_type text/html; keepalive_requests 1000000; ${temp} ${http}
        server { listen 127.0.0.1:${port}; ${server} } }`;
    return ["-e", "stderr", "-c", writeScratch(`nginx-${port}.conf`, config)];
  });
}

/** `toolfront serve` with its defaults, or with this config. Resolves once the site is indexed or the wait is over. */
export async function startToolfront(target, config = {}, chosenPort = undefined, indexWaitMs = Infinity) {
  const argsFor = (port) => {
    const file = writeScratch(`toolfront-${port}.json`, JSON.stringify(config));
    return [CLI, "serve", target, "--port", `${port}`, "--config", file, "--data", join(scratch, `data-${port}`)];
  };
  const server = await startServer(process.execPath, argsFor, chosenPort);
  const health = async () => (await fetch(`${server.url}/.webmcp/health`)).json();
  const deadline = Date.now() + indexWaitMs;
  await until(async () => Date.now() > deadline || (await health()).indexed);
  return { ...server, health };
}

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** Prints a target's verdict. A miss makes the benchmark exit with 1. */
export function judge(what, measured, isMet) {
  console.log(`${isMet ? "met   " : "MISSED"} ${what}: ${measured}`);
  if (!isMet) process.exitCode = 1;
}
