import { inputOf } from "../../core/json.ts";
import { COUNT, listOf, NEXT_CURSOR, recordOf, TEXT } from "../../core/output-schema.ts";
import { CURSOR } from "../../core/paging.ts";
import type { ToolSpec } from "../../core/tool.ts";

export const readMarkdownPage: ToolSpec = {
  name: "read_markdown_page",
  description:
    "Read a page of this site, or one section, as Markdown. " +
    "A url from {tool:search_site} gives just the matching section.",
  inputSchema: inputOf(
    {
      path: { type: "string", description: "Path or URL, with or without #section" },
      section: { type: "string", maxLength: 500, description: "Anchor or title from the outline" },
      asVisitor: { type: "boolean", description: "Signed in; asks the visitor" },
      wholePage: { type: "boolean", description: "With menus and all" },
      cursor: CURSOR,
    },
    ["path"],
  ),
  outputSchema: recordOf(
    { url: TEXT, title: TEXT, markdown: TEXT },
    {
      section: TEXT,
      outline: listOf(TEXT),
      note: TEXT,
      asOf: TEXT,
      nextPage: TEXT,
      anonymous: { type: "boolean" },
      nextCursor: NEXT_CURSOR,
    },
  ),
  effect: "read",
  runs: "anywhere",
};

export const readLlmsTxt: ToolSpec = {
  name: "read_llms_txt",
  description: "Get this site's llms.txt: its summary and main pages.",
  inputSchema: inputOf({ cursor: CURSOR }),
  outputSchema: recordOf({ text: TEXT }, { nextCursor: NEXT_CURSOR }),
  effect: "read",
  runs: "anywhere",
};

export const listSitePages: ToolSpec = {
  name: "list_site_pages",
  description: "List this site's sections with page counts or, given a prefix, one section's pages.",
  inputSchema: inputOf({ prefix: { type: "string", description: "A section's prefix" }, cursor: CURSOR }),
  outputSchema: recordOf(
    {
      count: COUNT,
      sections: listOf(recordOf({ prefix: TEXT, count: COUNT }, { title: TEXT })),
      pages: listOf(recordOf({ url: TEXT, title: TEXT })),
    },
    { nextCursor: NEXT_CURSOR },
  ),
  effect: "read",
  runs: "anywhere",
};

export const getCurrentArticle: ToolSpec = {
  name: "get_current_article",
  description: "Get the article open in this tab: title, table of contents, plain text and code blocks.",
  inputSchema: inputOf({ cursor: CURSOR }),
  effect: "read",
  runs: "page",
};
