import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { DEPTH } from "../../dist/text/content/model/trees.js";

/** Leaves take this many steps to either side. Fewer would cost accuracy, and more would compress worse. */
const LEAF_STEPS = 40;

function pack({ oblivious_trees: trees, scale_and_bias: [, [bias]] }) {
  const scale = Math.max(...trees.flatMap(({ leaf_values }) => leaf_values.map(Math.abs))) / LEAF_STEPS;
  const bytes = trees.flatMap(({ splits, leaf_values }) => [
    // A shallower tree's last questions are always answered with no.
    ...Array.from({ length: DEPTH }, (_, i) =>
      splits[i] ? [splits[i].float_feature_index, Math.floor(splits[i].border)] : [0, 255],
    ).flat(),
    ...Array.from({ length: 2 ** DEPTH }, (_, i) => Math.round((leaf_values[i] ?? 0) / scale)),
  ]);
  return { bias, scale: Number(scale.toPrecision(4)), trees: Buffer.from(bytes).toString("base64") };
}

/** `tableOf` gives an example's features. */
export function fitForest(examples, tableOf, trees) {
  const folder = mkdtempSync(join(tmpdir(), "toolfront-train-"));
  try {
    writeFileSync(join(folder, "rows"), Buffer.concat(examples.map((example) => tableOf(example).rows)));
    for (const name of ["shares", "weights"])
      writeFileSync(join(folder, name), Float32Array.from(examples.flatMap((example) => example[name])));
    const args = [fileURLToPath(new URL("fit.py", import.meta.url)), folder, tableOf(examples[0]).width, trees, DEPTH];
    execFileSync("python3", args, { stdio: "inherit" });
    return pack(JSON.parse(readFileSync(join(folder, "forest.json"), "utf8")));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
