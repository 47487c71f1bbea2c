// What a press changed in the page's text.
import { hash32 } from "../../core/hash.ts";
import { shorten } from "../../core/shorten.ts";
import { viewsUnder } from "../../dom/views.ts";

const MAX_LINES = { added: 10, removed: 5 };
const MAX_LINE_CHARS = 140;

export const shownLines = (): string[] =>
  viewsUnder()
    .flatMap((view) => view.document.body?.innerText.split("\n") ?? [])
    .map((line) => shorten(line, MAX_LINE_CHARS))
    .filter(Boolean);

/** The lines that `hashes` do not account for, each as often as it is new. */
export function linesBeyond(lines: string[], hashes: number[]): string[] {
  const counts = new Map<number, number>();
  for (const hash of hashes) counts.set(hash, (counts.get(hash) ?? 0) + 1);
  return lines.filter((line) => {
    const left = counts.get(hash32(line)) ?? 0;
    counts.set(hash32(line), left - 1);
    return left <= 0;
  });
}

function cut(lines: string[], most: number): string[] {
  return lines.length > most ? [...lines.slice(0, most), `and ${lines.length - most} more lines`] : lines;
}

/** `told` is what the result says in other places. */
export function changeOf(added: string[], removed: string[], told: string) {
  const untold = added.filter((line) => !told.includes(line));
  if (untold.length + removed.length === 0) return undefined;
  return {
    ...(untold.length > 0 && { added: cut(untold, MAX_LINES.added) }),
    ...(removed.length > 0 && { removed: cut(removed, MAX_LINES.removed) }),
  };
}
