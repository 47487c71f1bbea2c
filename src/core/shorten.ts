const MAX_TITLE_CHARS = 160;

/** One line of at most `limit` characters, never cut inside a surrogate pair. */
export function shorten(text: string, limit: number): string {
  const line = text.replace(/\s+/g, " ").trim();
  return line.length <= limit ? line : `${line.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

export const shortTitle = (title: string): string => shorten(title, MAX_TITLE_CHARS);
