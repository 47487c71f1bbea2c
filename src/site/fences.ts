/** A fenced code block, also inside lists and quotes. One that is never closed runs to the end, as in CommonMark. */
const FENCED = /^((?:[ >]|[-:] |\d{1,9}\. ){0,64})(`{3,})([^`\n]*)\n([\s\S]*?)(?:^[ >]*\2$|(?![\s\S]))/gm;

interface CodeFence {
  start: number;
  end: number;
  language: string;
  code: string;
}

export function codeFences(markdown: string): CodeFence[] {
  return [...markdown.matchAll(FENCED)].map(({ index, 0: whole, 1: indent = "", 3: language = "", 4: body = "" }) => ({
    start: index,
    end: index + whole.length,
    language: language.trim(),
    code: body
      .replace(/\n$/, "")
      .split("\n")
      .map((line) => line.slice(indent.length))
      .join("\n"),
  }));
}
