import { cpSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { projectPath, tempFolder } from "../support/files.js";

/** An owner's folder outside the checkout, with Toolfront installed and the example plugin in `tides`. */
export function ownerProject(config, files = {}) {
  const folder = tempFolder({ "toolfront.config.json": JSON.stringify(config), ...files });
  cpSync(projectPath("examples/tides"), join(folder, "tides"), { recursive: true });
  mkdirSync(join(folder, "node_modules"), { recursive: true });
  symlinkSync(projectPath(), join(folder, "node_modules/toolfront"));
  return folder;
}
