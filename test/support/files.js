import { existsSync, mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { inject } from "vitest";

export const projectPath = (path = "") => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** A file of an installed package, looked for as Node would from here. */
export const packagePath = (path) =>
  [projectPath(`test/node_modules/${path}`), projectPath(`node_modules/${path}`)].find(existsSync);

/** The node_modules folder that has this package, for a project that needs it installed. */
export const modulesWith = (name) => packagePath(name).slice(0, -name.length - 1);

/** A new folder holding these files, by relative path. It is removed when the test run ends. */
export function tempFolder(files = {}) {
  const folder = mkdtempSync(join(inject("tempRoot"), "t-"));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

export function htmlPage(title, body = "", head = "") {
  return `<!doctype html><html lang="en"><head><meta charset="utf-8"><link rel="icon" href="data:,"><title>${title}</title>${head}</head><body><main><h1>${title}</h1>${body}</main></body></html>`;
}
