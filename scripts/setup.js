// Makes a fresh clone ready: packages, a build and, with --browser, Chromium.
import { execSync } from "node:child_process";
import { statSync } from "node:fs";

const run = (command) => execSync(command, { stdio: "inherit" });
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

// No dependency needs its install script.
if (modified("node_modules/.package-lock.json") < modified("package-lock.json")) {
  run("npm ci --include=dev --ignore-scripts --no-audit --no-fund");
}
run("npm run --silent build");
if (process.argv.includes("--browser")) await ensureChromium();
