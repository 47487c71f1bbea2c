import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { toolfront } from "../support/cli.js";
import { htmlPage } from "../support/files.js";
import { ownerProject } from "./project.js";

const PACK = `export default {
  id: "mine",
  summary: "Mine.",
  plan: () => ({ tools: [] }),
  survey: {
    page: () => ({ kind: "page" }),
    finish: ({ findings }) => [...findings].map(([path, found]) => Object.assign(found, { path })),
  },
};`;

test("a plugin may change one page's finding, though another page's is equal", async () => {
  const folder = ownerProject(
    { plugins: ["./mine"] },
    {
      "mine/pack.mjs": PACK,
      "site/a.html": htmlPage("Apples", "<p>Apples ripen in autumn.</p>"),
      "site/b.html": htmlPage("Beans", "<p>Beans climb a pole.</p>"),
    },
  );
  const [site, config, out] = ["site", "toolfront.config.json", "out"].map((name) => join(folder, name));
  const { code, stderr } = await toolfront(["index", site, "--config", config, "--out", out]);
  expect(code, stderr).toBe(0);
  const { packs } = JSON.parse(readFileSync(join(out, "snapshot.json"), "utf8"));
  expect(packs.mine.map(({ path }) => path).sort()).toEqual(["/a.html", "/b.html"]);
});
