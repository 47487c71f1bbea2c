import { inputOf } from "../../core/json.ts";
import { COUNT, listOf, NEXT_CURSOR, recordOf, TEXT } from "../../core/output-schema.ts";
import { CURSOR } from "../../core/paging.ts";
import type { ToolSpec } from "../../core/tool.ts";

const MAX_QUERY_CHARS = 1000;

const CONTACTS = listOf(recordOf({ type: TEXT, value: TEXT, source: TEXT }, { label: TEXT }));
const NAMED = { name: TEXT, source: TEXT };
const DESCRIBED = { description: TEXT, url: TEXT };
const PRICED = {
  price: TEXT,
  wasPrice: TEXT,
  currency: TEXT,
  per: TEXT,
  availability: TEXT,
  validUntil: TEXT,
  expired: { type: "boolean" },
};

export const answerQuestion: ToolSpec = {
  name: "answer_question",
  lookup: "question",
  description:
    "Look up a question in this site's FAQ, in the site's language. Returns up to 3 of its answers, or none. " +
    "If none fits, try {tool:search_site}.",
  inputSchema: inputOf(
    { question: { type: "string", minLength: 1, maxLength: MAX_QUERY_CHARS, description: "One question" } },
    ["question"],
  ),
  outputSchema: recordOf({
    count: COUNT,
    answers: listOf(
      recordOf(
        { question: TEXT, answer: TEXT, url: TEXT },
        { truncated: { type: "boolean", description: "The page at url has the rest" } },
      ),
    ),
  }),
  effect: "read",
  runs: "anywhere",
};

export const getSiteProfile: ToolSpec = {
  name: "get_site_profile",
  description: "Get who runs this site: organization, authors, contacts and social links.",
  inputSchema: inputOf({ cursor: CURSOR }),
  outputSchema: recordOf(
    {
      name: TEXT,
      url: TEXT,
      people: listOf(recordOf(NAMED, { role: TEXT, ...DESCRIBED })),
      contacts: CONTACTS,
      social: listOf(recordOf({ url: TEXT, source: TEXT }, { label: TEXT })),
    },
    {
      description: TEXT,
      organization: recordOf(NAMED, { type: TEXT, ...DESCRIBED, logo: TEXT }),
      nextCursor: NEXT_CURSOR,
    },
  ),
  effect: "read",
  runs: "anywhere",
};

export const getServices: ToolSpec = {
  name: "get_services",
  description: "List the services and products this site offers, with prices and contacts.",
  inputSchema: inputOf({
    query: { type: "string", maxLength: MAX_QUERY_CHARS, description: "Words to narrow a long list" },
    cursor: CURSOR,
  }),
  outputSchema: recordOf(
    {
      count: COUNT,
      services: listOf(
        recordOf(NAMED, {
          type: TEXT,
          ...DESCRIBED,
          ...PRICED,
          offers: listOf(recordOf({}, { name: TEXT, ...PRICED })),
        }),
      ),
      contacts: CONTACTS,
    },
    { nextCursor: NEXT_CURSOR },
  ),
  effect: "read",
  runs: "anywhere",
};
