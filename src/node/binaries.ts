import { readFile } from "node:fs/promises";

/** One of a plan's `binaries`. */
export function readBinary(name: string): Promise<Buffer> {
  return readFile(new URL(`../browser/${name}`, import.meta.url));
}
