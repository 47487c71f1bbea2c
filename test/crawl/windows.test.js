import { expect, test, vi } from "vitest";
import { watchFolder } from "../../src/node/indexing/watch-folder.ts";

vi.mock("node:path", async (original) => (await original()).win32);
vi.mock("chokidar", () => ({ watch: (_, { ignored }) => ({ on: () => ({ on: () => ignored }) }) }));

test.each([
  ["C:/site/guide/index.html", "D:\\data", false],
  ["C:/site/guide/index.html", "C:\\data", false],
  ["C:/site/data/index.html", "C:\\site\\data", true],
  ["C:/site/.git/index.html", "D:\\data", true],
  ["C:/site/node_modules/a/index.html", "D:\\data", true],
])("on Windows, whether %s is ignored with the data in %s", (path, data, isIgnored) => {
  const ignored = watchFolder("C:\\site", data, () => {});
  expect(ignored(path, { isFile: () => true })).toBe(isIgnored);
});
