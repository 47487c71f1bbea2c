import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** Real sites and reference data, kept beside the project. Tests that need them skip without it. */
export const sharedPath = (path = "") => fileURLToPath(new URL(`../../../shared/${path}`, import.meta.url));
export const hasShared = existsSync(sharedPath("sites/site.sh"));

/** The read-only folder of "python", "apache" or "reference", installed at first use. */
export function siteFolder(name) {
  return execFileSync("bash", [sharedPath("sites/site.sh"), name], { encoding: "utf8" }).trim();
}
