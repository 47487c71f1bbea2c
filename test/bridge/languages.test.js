import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { WORDING } from "../../src/bridge/confirm-wording.ts";
import { projectPath } from "../support/files.js";

test("every table of words for visitors has the prompt's languages", () => {
  const tables = ["bridge", "dom", "packs"]
    .flatMap((folder) =>
      readdirSync(projectPath(`src/${folder}`), { recursive: true }).map((name) => `src/${folder}/${name}`),
    )
    .filter((file) => file.endsWith(".ts"))
    .flatMap((file) =>
      [...readFileSync(projectPath(file), "utf8").matchAll(/const (\w+)[^\n]* = \{\n( {2}en: .*?)\n\}/gs)].map(
        ([, name, body]) => [`${name} in ${file}`, body.match(/(?<=^ {2}"?)[\w-]+(?="?: )/gm)],
      ),
    );
  expect(tables.length).toBeGreaterThanOrEqual(8);
  for (const [name, languages] of tables) expect(languages.sort(), name).toEqual(Object.keys(WORDING).sort());
});
