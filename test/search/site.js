import { deflateSync } from "node:zlib";
import { createAccess } from "../../src/core/access.ts";
import { invoke } from "../../src/core/invoke.ts";
import { META_FILE, openSnapshot, SNAPSHOT_VERSION } from "../../src/core/snapshot.ts";
import { search } from "../../src/packs/search/pack.ts";
import { parseHtmlText } from "../../src/text/html.ts";
import { convertPage } from "../../src/text/page.ts";

export const ORIGIN = "https://example.com";
export const [tool] = search.plan({}, { summary: { hasVersions: true } }).tools;

export function page(path, title, body, { lang, ...fields } = {}) {
  const html = `<html${lang ? ` lang="${lang}"` : ""}><title>${title}</title><main><h1>${title}</h1>${body}</main>`;
  return { ...convertPage(parseHtmlText(html), new URL(path, ORIGIN)), ...fields };
}

/** The index files of these pages, by name. */
export async function indexOf(pages) {
  const files = new Map();
  const sorted = pages.toSorted((a, b) => (a.path < b.path ? -1 : 1));
  await search.survey.finish(
    {
      pages: sorted,
      aliases: new Map(),
      write: (name, bytes) => files.set(name, bytes),
      deflate: (bytes) => deflateSync(bytes),
    },
    {},
  );
  return files;
}

/** Calls `search_site` over index files as the product does, with an empty cache. `reads` names the files read. */
export async function searcherOf(files, { exclude = [], base = "/", maxChars = 6000 } = {}) {
  const reads = [];
  const meta = new TextEncoder().encode(JSON.stringify({ version: SNAPSHOT_VERSION, id: "a" }));
  const snapshot = await openSnapshot(async (path) => {
    if (path === META_FILE) return meta;
    reads.push(path.replace("a/search/", ""));
    return files.get(reads.at(-1));
  });
  const access = createAccess({ exclude, actions: [], safe: [] });
  const { signal } = new AbortController();
  const context = { origin: ORIGIN, base, access, maxChars, signal, snapshot: async () => snapshot };
  const run = (checked) => search.handlers.search_site(checked, context);
  const call = (input) => invoke({ tool, offered: [], input, signal, maxChars, run });
  const find = async (query, filters) =>
    (await call({ query, ...filters })).results.map(({ url }) => url.slice(ORIGIN.length));
  return { call, find, reads };
}

export const siteOf = async (pages, options) => searcherOf(await indexOf(pages), options);
