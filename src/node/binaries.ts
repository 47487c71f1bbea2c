import { readFile } from "node:fs/promises";

/** A few files of the package, so each is read once and shared. */
const read = new Map<string, Promise<Buffer>>();

/** One of a plan's `binaries`. */
export function readBinary(name: string): Promise<Buffer> {
  const bytes = read.get(name) ?? readFile(new URL(`../browser/${name}`, import.meta.url));
  read.set(name, bytes);
  bytes.catch(() => read.delete(name));
  return bytes;
}
