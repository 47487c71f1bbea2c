import type { Snapshot } from "./snapshot.ts";
import { inflate } from "./streams.ts";

/** Parsed files take about this many times their unpacked bytes in memory. */
const PARSED_GROWTH = 3;

/** Reads and parses a compressed file, through whatever cache `load` keeps. Undefined if there is none. */
export async function loadPacked<T>(
  load: Snapshot["load"],
  name: string,
  parse: (bytes: Uint8Array) => T,
  broken: (why: string) => Error,
): Promise<T | undefined> {
  const file = await load(name, async (packed) => {
    const bytes = await inflate(packed).catch(() => {
      throw broken(`has a damaged file, ${name}`);
    });
    return { value: parse(bytes), byteLength: bytes.length * PARSED_GROWTH };
  });
  return file?.value;
}
