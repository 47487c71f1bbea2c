// What the package's manifest and the lockfiles promise.
import { readFileSync } from "node:fs";
import { subset } from "semver";
import { expect, it } from "vitest";
import { projectPath } from "../support/files.js";

const read = (path) => JSON.parse(readFileSync(projectPath(path), "utf8"));
const packagesOf = (folder) => Object.entries(read(`${folder}/package-lock.json`).packages);

it("admits no version of Node that a dependency refuses", () => {
  const { node } = read("package.json").engines;
  const refusing = packagesOf(".").filter(([, { dev, engines }]) => !dev && !subset(node, engines?.node ?? "*"));
  expect(refusing.map(([name, { engines }]) => `${name} ${engines.node}`)).toEqual([]);
});

it("keeps the frameworks and the test tools out of what `npm start` installs", () => {
  const unwanted = [...Object.keys(read("package.json").peerDependencies), "vitest", "workerd", "@biomejs/biome"];
  const installed = packagesOf(".").map(([path]) => path.split("node_modules/").at(-1));
  expect(installed.filter((name) => unwanted.includes(name))).toEqual([]);
});

it.each([".", "test", "test/hosts/majors", "bench"])("names no registry in the lockfile of %s", (folder) => {
  expect(packagesOf(folder).filter(([, { resolved }]) => resolved)).toEqual([]);
});
