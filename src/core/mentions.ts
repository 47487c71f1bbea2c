const MENTION = /\{tool:([\w.-]+)\}/g;

/** Writes each `{tool:id}` as that tool's public name, and drops the sentences about tools that are not offered. */
export function resolveMentions(text: string, tools: readonly { id: string; name: string }[]): string {
  const nameOf = (id?: string) => tools.find((tool) => tool.id === id)?.name;
  return text
    .split(/(?<=[.?!]) /)
    .filter((sentence) => [...sentence.matchAll(MENTION)].every(([, id]) => nameOf(id)))
    .join(" ")
    .replace(MENTION, (mention, id: string) => nameOf(id) ?? mention);
}
