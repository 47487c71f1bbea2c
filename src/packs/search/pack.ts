import { z } from "zod";
import { MAX_URL_LENGTH } from "../../core/access.ts";
import { inputOf, type JsonSchema } from "../../core/json.ts";
import type { Pack } from "../../core/pack.ts";
import type { Snapshot } from "../../core/snapshot.ts";
import type { ToolSpec } from "../../core/tool.ts";
import { meaningSetting } from "../../site/meaning/setting.ts";
import { buildIndex } from "../../text/search/build.ts";
import { LISTING } from "../../text/search/format.ts";
import { MAX_RESULTS } from "../../text/search/query.ts";
import { DEFAULT_LIMIT, handlers, indexIn } from "./handlers.ts";

const MAX_QUERY_CHARS = 1000;
const MAX_ALTERNATIVES = 5;
const NAME = "search_site";
const TEXT: JsonSchema = { type: "string" };
const QUERY: JsonSchema = { type: "string", maxLength: MAX_QUERY_CHARS };

const searchSite = (hasVersions?: boolean): ToolSpec => ({
  name: NAME,
  description:
    "Search this site's sections. It matches words, so always add alternatives. Read a url with {tool:read_markdown_page}.",
  inputSchema: inputOf({
    query: { ...QUERY, description: "Omit for the newest pages" },
    alternatives: {
      type: "array",
      items: QUERY,
      maxItems: MAX_ALTERNATIVES,
      description: "2 or 3, in the site's terms and language",
    },
    ...(hasVersions && { version: { type: "string", maxLength: 40, description: "Of a manual" } }),
    year: { type: "integer", minimum: 1, description: "Published" },
    prefix: { type: "string", maxLength: MAX_URL_LENGTH, description: "Start of the path" },
    lang: { type: "string", description: "Language code" },
    limit: { type: "integer", minimum: 1, maximum: MAX_RESULTS, default: DEFAULT_LIMIT, description: "Most results" },
  }),
  outputSchema: {
    type: "object",
    properties: {
      count: { type: "integer" },
      note: TEXT,
      headings: { type: "array", items: TEXT },
      results: {
        type: "array",
        items: {
          type: "object",
          properties: { url: TEXT, title: TEXT, snippet: TEXT, section: TEXT, date: TEXT },
          required: ["url", "title", "snippet"],
        },
      },
    },
    required: ["count", "results"],
  },
  lookup: "query",
  effect: "read",
  runs: "anywhere",
});

/** A listing only points at other text, and gets no vector. */
async function passageTexts({ snapshot }: { snapshot: Snapshot }): Promise<string[]> {
  const index = await indexIn(snapshot);
  const texts: string[] = [];
  for (let passage = 0; passage < index.passageCount; passage++) {
    const stored = index.standings[passage] !== LISTING && (await index.block(index.blockOf(passage)))(passage);
    texts.push(stored ? `${[stored.title, stored.section].filter(Boolean).join(": ")}\n${stored.text}` : "");
  }
  return texts;
}

const options = z.strictObject({ meaning: meaningSetting });

export const search: Pack<z.infer<typeof options>, unknown, { hasVersions?: true }> = {
  id: "search",
  summary: "Searches the site's text, and returns the sections that fit best.",
  options,
  plan: (_, { answers = [], summary, snapshot }) => ({
    tools:
      snapshot?.pageCount === 0 && answers.length === 0
        ? []
        : [{ ...searchSite(summary?.hasVersions), ...(answers.length > 0 && { data: answers }) }],
    searchTool: NAME,
  }),
  handlers,
  meaningTexts: passageTexts,
  survey: {
    ignoresOptions: true,
    finish: buildIndex,
  },
};
