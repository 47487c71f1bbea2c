import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test, vi } from "vitest";
import { toolfront } from "../../src/adapters/astro.ts";
import { ownerProject } from "./project.js";

test("an Astro build with an adapter warns, and serves without the plugins", () => {
  const folder = ownerProject({
    plugins: ["./tides"],
    packs: { tides: true },
    tools: { get_tides: { name: "tides" } },
  });
  const [addMiddleware, warn] = [vi.fn(), vi.fn()];
  toolfront({ config: join(folder, "toolfront.config.json") }).hooks["astro:config:setup"]({
    command: "build",
    config: { adapter: { name: "@astrojs/node" }, root: pathToFileURL(folder) },
    ...{ addMiddleware, injectRoute() {}, updateConfig() {}, logger: { warn } },
  });
  expect(warn.mock.calls).toEqual([[expect.stringMatching(/cannot load plugins.*tides/)]]);
  expect(addMiddleware).toHaveBeenCalled();
});
