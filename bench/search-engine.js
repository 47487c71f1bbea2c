// Toolfront's search over an index held in memory.
import { deflateSync } from "node:zlib";
import { buildIndex } from "../dist/text/search/build.js";
import { searchIndex } from "../dist/text/search/query.js";
import { openIndex } from "../dist/text/search/reader.js";

export async function indexOf(pages) {
  const files = new Map();
  await buildIndex({
    pages: pages.toSorted((a, b) => (a.path < b.path ? -1 : 1)),
    aliases: new Map(),
    write: (name, bytes) => files.set(name, bytes),
    deflate: (bytes) => deflateSync(bytes),
  });
  return files;
}

export function readerOf(files, parsed = new Map()) {
  return openIndex((name, parse) => {
    if (!parsed.has(name)) parsed.set(name, parse(files.get(name)));
    return parsed.get(name);
  });
}

/** Starts with an empty cache. */
export async function searcherOf(files) {
  const parsed = new Map();
  const index = await readerOf(files, parsed);
  return {
    search: (query, limit) => searchIndex(index, { query, limit, isOpen: () => true }),
    bytesRead: () => [...parsed.keys()].reduce((sum, name) => sum + files.get(name).length, 0),
  };
}
