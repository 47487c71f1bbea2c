/** Quote and list markers, in any nesting. */
const CONTAINERS = /^(?: +|>|(?:-|\d{1,9}\.)(?= |$)){0,64}/;
const FENCE = /^(`{3,})[^`]*$/;
const RULE = /^(?:---|\|(?: --- \|)+)$/;
const LEAD = /^(?:#{1,6} |: |\[[ x]\] )/;
const ANCHOR = / \{#[^\s{}]+\}$/;
/** An escape, a code span, a formula, an address, or a mark: of a link's start or end, of emphasis, of a break. */
const INLINE =
  /\\([!-/:-@[-`{-~])|(`+)(?!`)(.+?)(?<!`)\2(?!`)|(\$(?=\S)(?:[^$`\]]|\](?!\()){0,400}?[^\s$\\`*~]\$(?!\d))|<(https?:[^\s<>]+)>|!?\[|\]\([^\s()]*\)|\*+|<br>/g;

/**
 * The words of Markdown that Toolfront wrote: no markup, link targets or anchors. Code keeps its text, and what is
 * struck out keeps its `~~`, or an old price would read as the price.
 */
export function markdownToPlainText(markdown: string): string {
  const lines: string[] = [];
  let fence = "";
  let fenceIndent = 0;
  for (const line of markdown.split("\n")) {
    if (fence) {
      const code = line.slice(fenceIndent);
      if (code === fence) fence = "";
      else lines.push(code);
      continue;
    }
    const indent = CONTAINERS.exec(line)?.[0].length ?? 0;
    const text = line.slice(indent);
    fence = FENCE.exec(text)?.[1] ?? "";
    fenceIndent = indent;
    if (fence || RULE.test(text)) continue;
    lines.push(text.startsWith("| ") ? plainRow(text) : plainInline(text.replace(LEAD, "").replace(ANCHOR, "")));
  }
  return lines.join("\n").trim();
}

function plainRow(row: string): string {
  return row
    .split(/(?<!\\)\|/)
    .map((cell) => plainInline(cell.trim().replaceAll("\\|", "|")))
    .filter(Boolean)
    .join(" ");
}

function plainInline(text: string): string {
  const parts: string[] = [];
  // A bracket is text unless the end of a link comes to claim it.
  const brackets: number[] = [];
  let from = 0;
  for (const { 0: mark, 1: escaped, 3: code, 4: formula, 5: address, index } of text.matchAll(INLINE)) {
    parts.push(text.slice(from, index));
    from = index + mark.length;
    const literal = escaped ?? formula ?? address ?? code?.replace(/^ (.*) $/, "$1");
    if (literal !== undefined) parts.push(literal);
    else if (mark.endsWith("[")) brackets.push(parts.push(mark) - 1);
    else if (mark === "<br>") parts.push(" ");
    else if (mark.startsWith("]")) parts[brackets.pop() ?? parts.length] = "";
  }
  return parts.join("") + text.slice(from);
}
