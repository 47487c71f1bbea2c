// It imports nothing, since Vitest is installed in test/.

/** Suites that pack the project, start real sites, soak it, or start a server for each test. `npm run test:full` runs them. */
const SLOW = "test/**/*.slow.test.js";

export default {
  test: {
    globalSetup: "test/support/global-setup.js",
    maxWorkers: 3,
    projects: [project("quick", "test/**/*.test.js", [SLOW]), project("slow", SLOW)],
  },
};

function project(name, include, exclude = []) {
  return {
    test: {
      name,
      include: [include],
      exclude: ["**/node_modules/**", ...exclude],
      setupFiles: "test/support/file-setup.js",
      // Most tests start a server and a browser. The limits only catch a hang; speed is measured in bench/.
      // A crawl has the lowest priority, so beside busy tests it takes many times as long as it does alone.
      testTimeout: 360_000,
      hookTimeout: 360_000,
      expect: { requireAssertions: true, poll: { timeout: 120_000 } },
    },
  };
}
