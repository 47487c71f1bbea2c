// What the second forest knows besides: how the first judged each unit's surroundings.
import { headingLevel } from "../../tree.ts";
import type { PageParts, Part } from "./parts.ts";
import { type Table, TableWriter } from "./trees.ts";

const ADDED_WIDTH = 20;
const HOLDER_LEVELS = 4;
/** In units, to either side. */
const WINDOWS = [1, 3, 12];

export function withContext({ units, parts }: PageParts, { rows, width }: Table, chances: Float32Array): Table {
  // Running sums of the text, and of the text that is expected to be content.
  const [lengths, expected] = [new Float64Array(units.length + 1), new Float64Array(units.length + 1)];
  const within = new Map<Part | undefined, number>();
  const byKind = new Map<string, { sum: number; count: number }>();
  const kinds = units.map(({ box: { element }, parent }, i) => {
    const [length, chance] = [units[i]?.length ?? 0, chances[i] ?? 0];
    lengths[i + 1] = (lengths[i] ?? 0) + length;
    expected[i + 1] = (expected[i] ?? 0) + length * chance;
    within.set(units[i], length * chance);
    const name = element.name + (element.attribs.class ?? parent?.box.element.attribs.class);
    const kind = byKind.get(name) ?? { sum: 0, count: 0 };
    byKind.set(name, kind);
    kind.sum += chance;
    kind.count++;
    return kind;
  });
  for (const part of parts.toReversed())
    within.set(part.parent, (within.get(part.parent) ?? 0) + (within.get(part) ?? 0));
  const all = expected[units.length] ?? 0;
  const sectionStarts = units.flatMap(({ box }, i) => (headingLevel(box.element) ? i : []));

  const out = new TableWriter(units.length, width + ADDED_WIDTH);
  function writeStretch(from: number, to: number): void {
    const [first, end] = [Math.max(0, from), Math.min(units.length, to)];
    out.share((expected[end] ?? 0) - (expected[first] ?? 0), (lengths[end] ?? 0) - (lengths[first] ?? 0));
  }
  let section = -1;
  for (const [i, unit] of units.entries()) {
    if (sectionStarts[section + 1] === i) section++;
    out.startRow(i, rows.subarray(i * width, (i + 1) * width));
    out.share(chances[i] ?? 0, 1);
    for (const size of WINDOWS) {
      writeStretch(i - size, i);
      writeStretch(i + 1, i + 1 + size);
    }
    writeStretch(sectionStarts[section] ?? 0, sectionStarts[section + 1] ?? units.length);
    for (let holder = unit.holder, step = 0; step < HOLDER_LEVELS; holder = holder?.holder, step++) {
      out.share(holder ? (within.get(holder) ?? 0) : 0, holder?.box.text ?? 0);
      out.share(holder ? (within.get(holder) ?? 0) : 0, all);
    }
    out.share(kinds[i]?.sum ?? 0, kinds[i]?.count ?? 0);
    out.share(expected[i] ?? 0, all);
    out.count(all | 0);
    out.share(all, lengths[units.length] ?? 0);
  }
  return out.table;
}
