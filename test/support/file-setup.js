import { afterAll, vi } from "vitest";
import { stopAll } from "./teardown.js";

// The next file runs in the same process.
afterAll(async () => {
  vi.useRealTimers().restoreAllMocks().unstubAllEnvs().unstubAllGlobals();
  await stopAll();
});
