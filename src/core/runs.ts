import { hash32 } from "./hash.ts";

/** A run is about this many files long. */
const FILES_PER_RUN = 16;

/** At least `least` and at least `wanted`, in steps, so that it seldom changes as a site grows. */
export function steppedSize(least: number, wanted: number): number {
  let size = least;
  while (size < wanted) size = Math.ceil(size * 1.05);
  return size;
}

/**
 * Whether a file must end after this page. Files are filled one after another, so without such fixed points
 * a change to one page would move the contents of every later file.
 */
export function endsRun(path: string, pageChars: number, fileChars: number): boolean {
  // The hash's low bits hardly differ between numbered paths.
  return (Math.imul(hash32(path), 0x9e3779b1) >>> 0) / 2 ** 32 < pageChars / (fileChars * FILES_PER_RUN);
}
