// Makes a fresh clone ready: packages and a build. --tests adds Chromium and the tests' packages,
// and --majors the frameworks' other versions. --no-chromium is for a caller that is installing it meanwhile.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { statSync } from "node:fs";

async function run(command, cwd) {
  const [code] = await once(spawn(command, { cwd, shell: true, stdio: "inherit" }), "close");
  if (code !== 0) throw new Error(`Command failed: ${command}`);
}

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

async function ensureChromium() {
  const { findChromium, NO_CHROMIUM } = await import("../dist/node/browser/chromium.js");
  if (findChromium()) return;
  const apt = `${process.getuid?.() === 0 ? "" : "sudo -n "}env DEBIAN_FRONTEND=noninteractive apt-get -qq`;
  try {
    await run(`${apt} update && ${apt} install -y --no-install-recommends chromium`);
  } catch {
    console.error(NO_CHROMIUM);
    process.exit(1);
  }
}

async function install(folder) {
  if (modified(`${folder}/node_modules/.package-lock.json`) >= modified(`${folder}/package-lock.json`)) return;
  // No dependency needs its install script.
  await run("npm ci --include=dev --ignore-scripts --no-audit --no-fund", folder);
}

const wants = (flag) => process.argv.includes(flag);
await Promise.all([
  install("."),
  wants("--tests") && install("test"),
  wants("--majors") && install("test/hosts/majors"),
]);
await run("npm run --silent build");
if (wants("--tests") && !wants("--no-chromium")) await ensureChromium();
