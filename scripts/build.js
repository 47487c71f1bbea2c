import { execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildBrowser } from "./build-browser.js";
import { buildCheck } from "./build-check.js";
import { buildDashboard } from "./build-dashboard.js";
import { buildRoutes } from "./build-routes.js";

const STAMP = "dist/.built-from";

function hashOfInputs() {
  const within = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
  const settings = readdirSync(".").filter((name) => /^(package|tsconfig).*\.json$/.test(name));
  const hash = createHash("sha256");
  for (const path of [...within("src"), ...within("scripts"), ...settings].sort())
    if (statSync(path).isFile()) hash.update(`${path}\0`).update(readFileSync(path));
  return hash.digest("hex");
}

const inputs = hashOfInputs();
if (!existsSync(STAMP) || readFileSync(STAMP, "utf8") !== inputs) {
  rmSync("dist", { recursive: true, force: true });
  await buildBrowser();
  await buildDashboard();
  await buildCheck();
  // Types are `npm run typecheck`'s job.
  execSync("npx tsc -p tsconfig.node.json --noCheck", { stdio: "inherit" });
  await buildRoutes();
  chmodSync("dist/cli/main.js", 0o755);
  writeFileSync(STAMP, inputs);
}
