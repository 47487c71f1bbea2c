// Names an agent by its User-Agent header, which is only its own claim.
import crawlers from "crawler-user-agents";
import { LRUCache } from "lru-cache";

/** Real ones are shorter, and a few of the table's patterns are slow on a long text. */
const MAX_USER_AGENT_CHARS = 400;
const REMEMBERED_USER_AGENTS = 2000;
/** AI agents that the table files under browser automation or link previews. */
const FILED_ELSEWHERE = [
  "Amazon-Bedrock-AgentCore-Browser",
  "AmazonBuyForMe",
  "Google-Agent",
  "Google-Gemini-CLI",
  "GoogleAgent-Mariner",
  "Manus-User",
  "meta-externalfetcher",
  "opencode-smartfetch",
];

/** The table has only patterns. The name is a pattern's plain start: `ClaudeBot` for `[cC]laude[bB]ot`. */
function nameIn(pattern: string): string {
  const plain = pattern.replace(/\[(\w)\w\]/g, (_, letter: string) => letter.toUpperCase()).replace(/\\([^\w])/g, "$1");
  return /\w[\w .!/-]*/.exec(plain)?.[0].replace(/(\/[\d.]*|\W+)$/, "") ?? pattern;
}

const table = crawlers.map(({ pattern, tags }: { pattern: string; tags?: string[] }) => {
  const name = nameIn(pattern);
  return { name, pattern, isAi: !!tags?.includes("ai-crawler") || FILED_ELSEWHERE.includes(name) };
});

/** Gives "" for a user agent that none of the entries matches. */
function namerOf(entries: typeof table): (userAgent: string) => string {
  const any = new RegExp(entries.map(({ pattern }) => pattern).join("|"));
  const each = entries.map(({ name, pattern }) => ({ name, pattern: new RegExp(pattern) }));
  const names = new LRUCache<string, string>({ max: REMEMBERED_USER_AGENTS });
  return (whole) => {
    const userAgent = whole.slice(0, MAX_USER_AGENT_CHARS);
    let name = names.get(userAgent);
    if (name === undefined) {
      name = (any.test(userAgent) && each.find(({ pattern }) => pattern.test(userAgent))?.name) || "";
      names.set(userAgent, name);
    }
    return name;
  };
}

const aiAgents = table.filter(({ isAi }) => isAi);
export const AI_AGENTS = new Set(aiAgents.map(({ name }) => name));
export const aiAgentName = namerOf(aiAgents);
/** Other crawlers, and HTTP libraries. */
export const programName = namerOf(table.filter(({ isAi }) => !isAi));
