import { z } from "zod";
import { MAX_URL_LENGTH } from "../../core/access.ts";
import { inputOf, type JsonSchema } from "../../core/json.ts";
import type { Pack } from "../../core/pack.ts";
import type { ToolSpec } from "../../core/tool.ts";
import { buildIndex } from "../../text/search/build.ts";
import { MAX_RESULTS } from "../../text/search/query.ts";
import { DEFAULT_LIMIT, handlers } from "./handlers.ts";

const MAX_QUERY_CHARS = 1000;
const TEXT: JsonSchema = { type: "string" };

const searchSite: ToolSpec = {
  name: "search_site",
  description:
    "Search this site's sections by question, keywords or code name. Read a result's url with {tool:read_markdown_page}.",
  inputSchema: inputOf({
    query: { type: "string", maxLength: MAX_QUERY_CHARS, description: "Omit to list the newest pages" },
    year: { type: "integer", minimum: 1, description: "Year published" },
    prefix: { type: "string", maxLength: MAX_URL_LENGTH, description: "Start of the path" },
    lang: { type: "string", description: "Language code" },
    limit: { type: "integer", minimum: 1, maximum: MAX_RESULTS, default: DEFAULT_LIMIT, description: "Most results" },
  }),
  outputSchema: {
    type: "object",
    properties: {
      count: { type: "integer" },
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
};

export const search: Pack = {
  id: "search",
  summary: "Full-text search in any language, with hits that point at sections.",
  options: z.strictObject({}),
  plan: () => ({ tools: [searchSite], searchTool: searchSite.name }),
  handlers,
  survey: {
    finish(site) {
      buildIndex(site);
      return {};
    },
  },
};
