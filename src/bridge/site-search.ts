// search.js: the same search, for the site's own scripts.
import { isFailure } from "../core/errors.ts";
import type { Manifest } from "../core/manifest.ts";
import { callLazily } from "./call-lazily.ts";

/** Declared by plan(), ahead of this bundle. Its only tool is `search_site`. */
declare const MANIFEST: Manifest;

interface SearchOptions {
  year?: number;
  prefix?: string;
  lang?: string;
  limit?: number;
  signal?: AbortSignal;
}

/** Resolves to what `search_site` returns. Rejects with an Error that has the failure's `code`. */
export async function search(query: string, options: SearchOptions = {}): Promise<unknown> {
  const { signal = new AbortController().signal, ...filters } = options;
  const [tool] = MANIFEST.tools;
  const session = { manifest: MANIFEST, tag: {}, refresh() {}, offered: MANIFEST.tools };
  const result = await callLazily(({ callTool }) => tool && callTool(session, tool, { query, ...filters }, signal));
  if (isFailure(result)) throw Object.assign(new Error(result.error.message), { code: result.error.code });
  return result;
}
