import { execSync } from "node:child_process";
import { chmodSync, rmSync } from "node:fs";
import { buildBrowser } from "./build-browser.js";
import { buildCheck } from "./build-check.js";
import { buildDashboard } from "./build-dashboard.js";

rmSync("dist", { recursive: true, force: true });
await buildBrowser();
await buildDashboard();
await buildCheck();
// Types are `npm run typecheck`'s job.
execSync("npx tsc -p tsconfig.node.json --noCheck", { stdio: "inherit" });
chmodSync("dist/cli/main.js", 0o755);
