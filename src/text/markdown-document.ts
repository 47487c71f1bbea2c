import type { PageDocument } from "../core/page-document.ts";

/** A page as an HTTP body, in the order of Cloudflare's Markdown for Agents: front matter, content, JSON-LD. */
export function renderMarkdownDocument(page: PageDocument): string {
  const fields = (["title", "description", "image"] as const).flatMap((name) =>
    page[name] ? [`${name}: ${yamlString(page[name])}\n`] : [],
  );
  const parts = [
    fields.length > 0 && `---\n${fields.join("")}---`,
    page.markdown,
    page.jsonLd.length > 0 && `\`\`\`json\n${page.jsonLd.join("\n")}\n\`\`\``,
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

/** Bare where every YAML reader takes it for a string; otherwise quoted, which JSON does in a way YAML shares. */
function yamlString(text: string): string {
  const isPlain = /^\p{L}(?:[\p{L}\p{M}\p{N} .,()/_-]|:(?=\/))*$/u.test(text) && !text.endsWith(" ");
  if (isPlain && !/^(true|false|null|yes|no|on|off|y|n)$/i.test(text)) return text;
  return JSON.stringify(text).replace(
    /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** About four ASCII characters to a token, three in other alphabets, and little more than one in CJK. */
export function estimateTokens(utf8: Uint8Array): number {
  let twelfths = 0;
  for (let i = 0; i < utf8.length; i++) {
    const byte = utf8[i] ?? 0;
    // By each character's first byte.
    twelfths += byte < 0x80 ? 3 : byte < 0xc0 ? 0 : byte < 0xe3 ? 4 : 10;
  }
  return Math.ceil(twelfths / 12);
}

/** A rendered document's text, without its front matter and its JSON-LD. */
export const withoutMetadata = (document: string): string =>
  document.replace(/^---\n.*?\n---\n|\n```json\n(?:[^\n`][^\n]*\n)+```\n$/gs, "");
