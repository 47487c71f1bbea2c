import { decodePath } from "../core/paths.ts";
import { shorten, shortTitle } from "../core/shorten.ts";
import { parseJson, type Snapshot } from "../core/snapshot.ts";
import { twinOf } from "./twins.ts";

export const LLMS_FILE = "llms.json";
const MAX_SUMMARY_CHARS = 400;
const MAX_NOTE_CHARS = 120;

export interface LlmsGroup {
  heading: string;
  /** How many pages the group has on the site, listed or not. */
  count: number;
  pages: { path: string; title: string; description?: string }[];
}

/** The site's own llms.txt, or what ours is written from once the public address is known. */
export type LlmsSource = { own: string } | { groups: LlmsGroup[] };

/** Site text on one line, with nothing left that Markdown would act on. */
export function escapeInline(text: string): string {
  return text.replace(/[\\`*[\]<>~#]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, "\\$&");
}

const escapeBlock = (text: string) => escapeInline(text).replace(/^[-+]|(?<=^\d+)[.)]/, "\\$&");
const destination = (url: string) => url.replace(/[()\\]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);

/** The H1 and the summary that open both llms files. */
export function llmsHeader({ title, description }: { title: string; description?: string }): string[] {
  return [
    `# ${escapeInline(shortTitle(title))}`,
    ...(description ? [`> ${escapeBlock(shorten(description, MAX_SUMMARY_CHARS))}`] : []),
  ];
}

function groupBlocks({ heading, count, pages }: LlmsGroup, origin: string): string[] {
  const items = pages.map(({ path, title, description }) => {
    const name = escapeInline(shortTitle(title) || decodePath(path));
    const note = description ? `: ${escapeInline(shorten(description, MAX_NOTE_CHARS))}` : "";
    return `- [${name}](${destination(origin + twinOf(path))})${note}`;
  });
  return [
    `## ${escapeInline(shortTitle(heading))}`,
    ...(count > pages.length ? [`${pages.length} of ${count} pages.`] : []),
    items.join("\n"),
  ];
}

/** The site's llms.txt, in the format of llmstxt.org. */
export async function llmsText(
  snapshot: Snapshot,
  { origin, base, mcpEndpoint }: { origin: string; base: string; mcpEndpoint?: string },
): Promise<string> {
  const source = (await snapshot.load(`content/${LLMS_FILE}`, parseJson<LlmsSource>)) ?? { groups: [] };
  if ("own" in source) return source.own;
  const fullText = `[llms-full.txt](${destination(`${origin}${base}llms-full.txt`)})`;
  const blocks = [
    ...llmsHeader(snapshot.meta),
    `Each link leads to a page as Markdown. The site's text in one file is at ${fullText}.`,
    ...(mcpEndpoint ? [`MCP clients can use this site's tools at ${mcpEndpoint} (Streamable HTTP, no sign-in).`] : []),
    ...source.groups.flatMap((group) => groupBlocks(group, origin)),
  ];
  return `${blocks.join("\n\n")}\n`;
}
