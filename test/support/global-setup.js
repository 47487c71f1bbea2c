import { existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export default function setup(project) {
  // Tests import the product by its name, as users do.
  const modules = join(project.config.root, "test/node_modules");
  mkdirSync(modules, { recursive: true });
  if (!existsSync(join(modules, "toolfront"))) symlinkSync("../..", join(modules, "toolfront"), "junction");

  const root = mkdtempSync(join(tmpdir(), "toolfront-test-"));
  project.provide("tempRoot", root);
  return () => rmSync(root, { recursive: true, force: true, maxRetries: 3 });
}
