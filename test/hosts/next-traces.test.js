import { expect, it, vi } from "vitest";
import { withSnapshot } from "../../src/adapters/next/traces.ts";

vi.mock("node:path", async (original) => (await original()).win32);

it("replaces an earlier snapshot in a trace on Windows", () => {
  const folder = "C:\\app\\.toolfront\\next-snapshot";
  const traced = ["../chunk.js", "../../.toolfront/next-snapshot/a/x", "..\\..\\.toolfront\\next-snapshot\\b\\x"];
  expect(withSnapshot("C:\\app\\.next\\server\\route.js.nft.json", traced, folder, [`${folder}\\c\\x`])).toEqual([
    "../chunk.js",
    "../../.toolfront/next-snapshot/c/x",
  ]);
});
