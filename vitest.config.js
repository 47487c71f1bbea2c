// It imports nothing from Vitest, which is installed in test/.
import { readdirSync, readFileSync, statSync } from "node:fs";

/** Suites that pack the project, start real sites, soak it, or start a server for each test. `npm run test:full` runs them. */
const SLOW = "test/**/*.slow.test.js";

/** Files share a worker, and so its modules and its browser. Those that replace a module cannot. */
const MOCKING = readdirSync("test", { withFileTypes: true })
  .filter((entry) => entry.isDirectory() && entry.name !== "node_modules")
  .flatMap(({ name }) => readdirSync(`test/${name}`).map((file) => `test/${name}/${file}`))
  .filter((file) => file.endsWith(".test.js") && /\bvi\.(mock|doMock)\(/.test(readFileSync(file, "utf8")));

/** These take far longer than their size says. */
const LONG = /hosts\/(next|astro|package)\.slow|real-sites|soak|search\/browser|guarantees|closed-app|mcp\/shop/;

/** Long files start first, so that no core waits at the end. A worker is kept only within a project. */
class LongestFirst {
  sort(files) {
    const weight = ({ moduleId }) => statSync(moduleId).size + (LONG.test(moduleId) ? 1e6 : 0);
    return files.toSorted((a, b) => b.project.name.localeCompare(a.project.name) || weight(b) - weight(a));
  }
}

export default {
  test: {
    globalSetup: "test/support/global-setup.js",
    maxWorkers: 4,
    sequence: { sequencer: LongestFirst },
    projects: [
      project("quick", { include: ["test/**/*.test.js"], exclude: [SLOW, ...MOCKING] }),
      project("mocking", { include: MOCKING, isolate: true }),
      project("slow", { include: [SLOW], exclude: MOCKING }),
    ],
  },
};

function project(name, { include, exclude = [], isolate = false }) {
  return {
    test: {
      name,
      include,
      exclude: ["**/node_modules/**", ...exclude],
      isolate,
      setupFiles: "test/support/file-setup.js",
      // Most tests start a server and a browser. The limits only catch a hang; speed is measured in bench/.
      // A crawl has a low priority, so beside busy tests it takes many times as long as it does alone.
      testTimeout: 360_000,
      hookTimeout: 360_000,
      expect: { requireAssertions: true, poll: { timeout: 120_000 } },
    },
  };
}
