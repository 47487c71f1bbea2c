import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.{js,ts}"],
    globalSetup: "test/support/global-setup.js",
    setupFiles: "test/support/file-setup.js",
    // Most tests start a server and a browser. The limits only catch a hang; speed is measured in bench/.
    testTimeout: 120_000,
    hookTimeout: 240_000,
    maxWorkers: 2,
    expect: { requireAssertions: true, poll: { timeout: 30_000 } },
  },
});
