import { existsSync, mkdirSync, mkdtempSync, symlinkSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { bundleCli } from "./bundle-cli.js";

export default async function setup(project) {
  // Tests import the product by its name, as users do.
  const modules = join(project.config.root, "test/node_modules");
  mkdirSync(modules, { recursive: true });
  if (!existsSync(join(modules, "toolfront"))) symlinkSync("../..", join(modules, "toolfront"), "junction");

  const root = mkdtempSync(join(tmpdir(), "toolfront-test-"));
  project.provide("tempRoot", root);
  project.provide("cli", await bundleCli(project.config.root, join(root, "toolfront")));
  // Browsers' profiles then go with it.
  process.env.TMPDIR = root;
  // A browser that is just ending may still write there.
  return () => rm(root, { recursive: true, force: true, maxRetries: 10 });
}
