// Makes a fresh clone ready: packages and a build. --tests adds Chromium and the tests' packages,
// and --majors the frameworks' other versions.
import { execSync } from "node:child_process";
import { statSync } from "node:fs";

const run = (command, cwd) => execSync(command, { cwd, stdio: "inherit" });
const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

async function ensureChromium() {
  const { findChromium, NO_CHROMIUM } = await import("../dist/node/browser/chromium.js");
  if (findChromium()) return;
  const apt = `${process.getuid?.() === 0 ? "" : "sudo -n "}env DEBIAN_FRONTEND=noninteractive apt-get -qq`;
  try {
    run(`${apt} update && ${apt} install -y --no-install-recommends chromium`);
  } catch {
    console.error(NO_CHROMIUM);
    process.exit(1);
  }
}

function install(folder) {
  if (modified(`${folder}/node_modules/.package-lock.json`) >= modified(`${folder}/package-lock.json`)) return;
  // No dependency needs its install script.
  run("npm ci --include=dev --ignore-scripts --no-audit --no-fund", folder);
}

const wants = (flag) => process.argv.includes(flag);
install(".");
if (wants("--tests")) install("test");
if (wants("--majors")) install("test/hosts/majors");
run("npm run --silent build");
if (wants("--tests")) await ensureChromium();
