import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { sharedPath } from "../../test/support/shared.js";
import { freePort } from "./servers.js";

/** Runs a fresh copy of a site by its script. With `publicUrl`, the site takes that as its own address. */
export async function startSharedSite(script, args, publicUrl = "") {
  const site = spawn("bash", [sharedPath(`sites/${script}`), ...args, await freePort()], {
    stdio: ["ignore", "pipe", "pipe"],
    env: { ...process.env, PUBLIC_URL: publicUrl },
  });
  // Some name their database here.
  let database;
  createInterface(site.stderr).on("line", (line) => {
    database = /^database (.*)/.exec(line)?.[1] ?? database;
    console.error(line);
  });
  const exited = once(site, "exit");
  // Not SIGKILL: the script has its own servers to stop.
  const stop = () => site.kill() && exited;
  process.on("exit", stop);
  for await (const line of createInterface(site.stdout)) {
    if (line.startsWith("ready ")) return { url: line.slice("ready ".length), database: () => database, stop };
  }
  throw new Error(`${args.at(-1)} did not start.`);
}
