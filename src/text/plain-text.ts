/** Quote and list markers, in any nesting. */
const CONTAINERS = /^(?: +|>|(?:-|\d{1,9}\.)(?= |$)){0,64}/;
const FENCE = /^(`{3,})[^`]*$/;
const RULE = /^(?:---|\|(?: --- \|)+)$/;
const LEAD = /^(?:#{1,6} |: |\[[ x]\] )/;
const ANCHOR = / \{#[^\s{}]+\}$/;
/** An escape, a code span, a formula, a link, or a mark that stands alone. */
const INLINE =
  /\\([!-/:-@[-`{-~])|(?<!`)(`+)(?!`)(.+?)(?<!`)\2(?!`)|\$(?=\S)([^$`]{0,400}?[^\s$\\`*~])\$(?!\d)|!?\[((?:\\.|`[^`]*`|[^\\[\]`]|!\[(?:\\.|[^\\[\]]){0,400}\]\([^\s()]*\)){0,2000})\]\([^\s()]*\)|<(https?:[^\s<>]+)>|\*+|~~|<br>/g;

/** The words of Markdown that Toolfront wrote: no markup, link targets or anchors. Code keeps its text. */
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
  return text.replace(INLINE, (mark, escaped, _ticks, code?: string, formula?: string, label?: string, address?) => {
    if (code !== undefined) return code.startsWith(" ") && code.endsWith(" ") ? code.slice(1, -1) : code;
    if (label !== undefined) return plainInline(label);
    if (formula !== undefined) return mark;
    return escaped ?? address ?? (mark === "<br>" ? " " : "");
  });
}
