import { deflateSync } from "node:zlib";
import { Validator } from "@cfworker/json-schema";
import { expect } from "vitest";
import { createAccess } from "../../src/core/access.ts";
import { isFailure } from "../../src/core/errors.ts";
import { invoke } from "../../src/core/invoke.ts";
import { openSnapshot, SNAPSHOT_VERSION } from "../../src/core/snapshot.ts";
import { applyOverride, DEFAULT_MAX_CHARS } from "../../src/core/tool.ts";
import { parseHtmlText } from "../../src/text/html.ts";
import { convertPage } from "../../src/text/page.ts";

export const ORIGIN = "https://example.com";

/** A page whose main content is `main`. */
export const html = (main, { head = "", after = "" } = {}) =>
  `<!doctype html><html><head><meta charset="utf-8">${head}</head><body><main>${main}</main>${after}</body></html>`;

/**
 * Runs one pack's survey in memory, with no crawl. `pages` maps paths to HTML or to a ready PageDocument's fields.
 * `call` checks each result against the tool's output schema.
 */
export async function surveySite(pack, pages, { options = {}, base = "/", aliases = {}, fetch, ...named } = {}) {
  const settled = pack.options.parse(options);
  const findings = new Map();
  const documents = Object.keys(pages)
    .sort()
    .map((path) => {
      if (typeof pages[path] !== "string")
        return { path, title: path, markdown: "", sections: [], jsonLd: [], ...pages[path] };
      const [root, url] = [parseHtmlText(pages[path]), new URL(ORIGIN + path)];
      findings.set(path, structuredClone(pack.survey.page?.(root, url, settled)));
      return convertPage(root, url);
    });

  const files = new Map();
  const site = { title: "Example", ...named };
  const summary = await pack.survey.finish(
    {
      ...site,
      base,
      pages: documents,
      aliases: new Map(Object.entries(aliases)),
      findings,
      write: (name, content) => files.set(`s/${pack.id}/${name}`, Buffer.from(content)),
      deflate: (bytes) => deflateSync(bytes),
      fetch: fetch ?? (async () => new Response(null, { status: 404 })),
    },
    settled,
  );
  const meta = { version: SNAPSHOT_VERSION, id: "s", ...site, packs: { [pack.id]: summary } };
  files.set("snapshot.json", Buffer.from(JSON.stringify(meta)));
  const snapshot = await openSnapshot(async (name) => files.get(name));
  const plan = pack.plan(settled, { snapshot: snapshot.meta, summary: snapshot.meta.packs[pack.id] });
  const offered = plan.tools.map((tool) => applyOverride(tool, pack.id));

  async function call(name, input = {}, { exclude = [], ...overrides } = {}) {
    const tool = offered.find(({ id }) => id === name);
    const context = {
      origin: ORIGIN,
      base,
      access: createAccess({ exclude, actions: [], safe: [] }),
      settings: plan.settings,
      data: tool.data && JSON.parse(JSON.stringify(tool.data)),
      maxChars: DEFAULT_MAX_CHARS,
      signal: new AbortController().signal,
      snapshot: async () => snapshot,
      ...overrides,
    };
    const run = (checked) => pack.handlers[name](checked, context);
    const result = JSON.parse(JSON.stringify(await invoke({ ...context, tool, offered, input, run })));
    if (!isFailure(result))
      expect(new Validator(structuredClone(tool.outputSchema)).validate(result).errors).toEqual([]);
    return result;
  }
  return { call, snapshot, files, documents, tools: offered.map(({ name }) => name) };
}

/** Every part of a paged result. */
export async function allParts(callWith) {
  const parts = [await callWith({})];
  while (parts.at(-1).nextCursor) parts.push(await callWith({ cursor: parts.at(-1).nextCursor }));
  expect(parts.at(-1).error).toBeUndefined();
  return parts;
}
