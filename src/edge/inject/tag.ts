/** Escapes all but printable ASCII too, so that the tag is the same bytes in any ASCII-compatible page. */
function escapeAttribute(value: string): string {
  return value.replace(/["&<>]|[^ -~]/gu, (character) => `&#${character.codePointAt(0)};`);
}

export function scriptTag(attributes: Record<string, string>): string {
  const written = Object.entries(attributes).map(([name, value]) => ` ${name}="${escapeAttribute(value)}"`);
  return `<script type="module"${written.join("")}></script>`;
}

export function withNonce(tag: string, nonce: string | undefined): string {
  return nonce ? tag.replace("></script>", () => ` nonce="${escapeAttribute(nonce)}"></script>`) : tag;
}
