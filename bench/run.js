// Runs the named benchmarks, or all of them: npm run bench -- search markdown
import { execSync, spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { fileURLToPath } from "node:url";

const BENCHMARKS = [
  "proxy",
  "beside",
  "download",
  "markdown",
  "indexing",
  "scale",
  "latency",
  "soak",
  "search",
  "faq",
  "meaning",
  "agent",
  "jobs",
  "screen",
  "extraction",
  "prices",
  "catalog",
  "shops",
  "definitions",
  "usage",
  "counting",
];
const folder = fileURLToPath(new URL(".", import.meta.url));

const args = process.argv.slice(2);
const flags = args.filter((arg) => arg.startsWith("-"));
const names = args.length > flags.length ? args.filter((arg) => !flags.includes(arg)) : BENCHMARKS;
const unknown = names.find((name) => !BENCHMARKS.includes(name));
if (unknown) {
  console.error(`No benchmark is named ${unknown}. Choose from: ${BENCHMARKS.join(", ")}.`);
  process.exit(2);
}

// Not `npm ci`, which wants mdream's bindings for every platform in the lockfile.
const modified = (path) => statSync(folder + path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
if (modified("node_modules/.package-lock.json") < modified("package-lock.json"))
  execSync("npm install --no-save --ignore-scripts --no-audit --no-fund", { cwd: folder, stdio: "inherit" });
for (const name of names) {
  console.log(`\n# ${name}\n`);
  // A process each, so that none runs in another's heap.
  if (spawnSync(process.execPath, [`${folder}${name}.js`, ...flags], { stdio: "inherit" }).status !== 0)
    process.exitCode = 1;
}
