import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { inject } from "vitest";
import { tempFolder } from "./files.js";
import { stopLater } from "./teardown.js";

export const CLI = inject("cli");

/** With extra certificates, Node 20 reads all of its own too, which takes each process 60 ms. */
const environmentWith = (env) => ({ ...process.env, NODE_EXTRA_CA_CERTS: undefined, ...env });

/** Node's flags for a framework's small build, which ends before V8's optimizing would pay. They save 40% of its CPU. */
export const SHORT_LIVED = ["--no-opt", "--liftoff-only", "--min-semi-space-size=32"];

/** Runs the built command to its end. */
export function toolfront(args, { cwd = tempFolder(), env } = {}) {
  return new Promise((resolve) => {
    const options = { cwd, env: environmentWith(env), maxBuffer: 2 ** 26 };
    execFile(process.execPath, [CLI, ...args], options, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
}

/** Starts a process that is stopped with the test. */
export function startProcess(command, args, options = {}) {
  const child = spawn(command, args, { stdio: ["ignore", "pipe", "pipe"], ...options });
  const exited = once(child, "close").then(([code]) => code);
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (data) => (output += data));
  const stop = (signal = "SIGTERM") => {
    child.kill(signal);
    return exited;
  };
  stopLater(() => stop(options.killSignal));
  return {
    pid: child.pid,
    exited,
    stop,
    output: () => output,
    async waitFor(pattern) {
      while (!pattern.test(output)) {
        if (child.exitCode !== null || child.signalCode)
          throw new Error(`It ended before printing ${pattern}:\n${output}`);
        await sleep(20);
      }
      return pattern.exec(output);
    },
  };
}

/**
 * Starts `toolfront serve` on a free port, in front of a URL, a folder, or an object of files.
 * Unless `indexed` is false, it waits for the first crawl.
 */
export async function serve(site, { config, args = [], port = 0, cwd, env, indexed = true } = {}) {
  const home = cwd ?? tempFolder(config && { "toolfront.config.json": JSON.stringify(config) });
  const target = typeof site === "string" ? site : tempFolder(site);
  const options = { cwd: home, env: environmentWith(env), killSignal: "SIGKILL" };
  const running = startProcess(process.execPath, [CLI, "serve", target, "--port", `${port}`, ...args], options);
  const [, url] = await running.waitFor(/ at (http:\/\/[^/]+)/);
  const [, fault] = indexed ? await running.waitFor(/Indexed \d+ page|Cannot index the site: (.*)/) : [];
  if (fault) throw new Error(fault);
  return {
    ...running,
    url,
    target,
    cwd: home,
    configFile: join(home, "toolfront.config.json"),
    health: async () => (await fetch(`${url}/.webmcp/health`)).json(),
    /** Calls a tool that needs no page, as the bridge does. */
    async call(name, input = {}) {
      return (await fetch(`${url}/.webmcp/call/${name}?input=${encodeURIComponent(JSON.stringify(input))}`)).json();
    },
  };
}
