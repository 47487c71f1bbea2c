// The name on the npm registry is not ours, so nothing that we publish may lead there.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { projectPath } from "../support/files.js";

const RUNNER = String.raw`\b(?:npx|pnpx|bunx|(?:npm|pnpm|yarn|bun|deno) (?:install|i|add|exec|x|dlx|create|init|link|global add))`;
const NAME = String.raw`toolfront(?:@[\w.^~]+)?(?![\w./-])`;
/** Flags and other packages may come between, also as the items of a JSON or YAML list. */
const BETWEEN = String.raw`(?:(?:[ ="',[]|"?args"?:|(?<=[,:[])\s)+[\w@/.-]+)*?(?:[ ="',[]|"?args"?:|(?<=[,:[])\s)+`;
const FROM_REGISTRY = new RegExp(
  [
    RUNNER + BETWEEN + NAME,
    `npm:${NAME}`,
    String.raw`"toolfront":\s*"(?:[\d^~*>]|latest)`,
    String.raw`(?:unpkg\.com|esm\.sh|/npm|npmjs\.com/package)/toolfront\b`,
  ].join("|"),
  "g",
);
const fromRegistry = (text) => text.match(FROM_REGISTRY) ?? [];

it.each([
  "npx toolfront serve",
  "npx -y toolfront@latest check",
  "npx --package=toolfront tf",
  "npm install --save-dev astro toolfront",
  "npm exec -- toolfront",
  "pnpm dlx toolfront",
  '{ "command": "npx", "args": ["toolfront", "relay"] }',
  '"command": "npx",\n  "args": [\n    "-y",\n    "toolfront"\n  ]',
  '"toolfront": "^0.3.0"',
  'import "npm:toolfront"',
])("knows that %j leads to the registry", (text) => expect(fromRegistry(text)).toHaveLength(1));

it("leads nobody to the registry, in any doc, message, template or example", () => {
  const listing = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", ":!test", ":!*.png"];
  const files = execFileSync("git", listing, { cwd: projectPath(), encoding: "utf8" })
    .split("\0")
    .filter((file) => file && existsSync(projectPath(file)));
  expect(files).toEqual(expect.arrayContaining(["README.md", "src/cli/serve.ts", "templates/worker/worker.js"]));
  const found = files.flatMap((file) =>
    fromRegistry(readFileSync(projectPath(file), "utf8")).map((text) => `${file}: ${text}`),
  );
  expect(found).toEqual([]);
});

it("installs before the README's first use of the command, and names this version's file", () => {
  const read = (file) => readFileSync(projectPath(file), "utf8");
  expect(/^ *(npm link|toolfront )/m.exec(read("README.md"))[1]).toBe("npm link");
  const named = ["install", "deployment", "upgrading"].flatMap(
    (page) => read(`docs/${page}.md`).match(/toolfront-[\d.]+\.tgz/g) ?? [],
  );
  expect(new Set(named)).toEqual(new Set([`toolfront-${JSON.parse(read("package.json")).version}.tgz`]));
});
