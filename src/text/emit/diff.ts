import type { Element } from "domhandler";
import { classPattern } from "../platforms.ts";
import { findElement } from "../tree.ts";

const ADDED = classPattern("added", "(?:diff|line)-(?:add|added|ins|insert|inserted)");
const REMOVED = classPattern("removed", "(?:diff|line)-(?:remove|removed|del|delete|deleted)");
const DIFF_LINE = classPattern("diffLine");

export type Sign = "+" | "-";

/** The sign of a line of code that a highlighter shows as changed by colour alone. */
export function signOf({ name, attribs }: Element): Sign | undefined {
  const classes = attribs.class ?? "";
  if (name === "ins" || ADDED.test(classes)) return "+";
  return name === "del" || REMOVED.test(classes) ? "-" : undefined;
}

/** Whether code that names no language is a diff: by a hunk's header, or by how it is highlighted. */
export function isDiff(block: Element, code: string): boolean {
  if (!/^[+<>-]/m.test(code)) return false;
  return /^@@ -\d.* @@/m.test(code) || !!findElement(block, ({ attribs }) => DIFF_LINE.test(attribs.class ?? ""));
}

/** A part of a line that was added or removed: from one offset in the code to another. */
export interface Change {
  sign: Sign;
  start: number;
  end: number;
}

/** The code as a unified diff. A line with changes inside it becomes the line before and the line after. */
export function unifiedDiff(code: string, changes: Change[]): string {
  const signs: (Sign | undefined)[] = Array(code.length);
  for (const { sign, start, end } of changes) signs.fill(sign, start, end);
  let offset = 0;
  const lines = code.split("\n").map((text) => {
    const own = signs.slice(offset, offset + text.length);
    offset += text.length + 1;
    const without = (sign: Sign) => text.replace(/./gs, (letter, at: number) => (own[at] === sign ? "" : letter));
    return { text, isChanged: own.some(Boolean), before: without("+"), after: without("-") };
  });
  if (lines.every(({ text, isChanged }) => !isChanged || /^[+-]/.test(text))) return code;
  return lines
    .flatMap(({ text, isChanged, before, after }) =>
      isChanged ? [before.trim() && `-${before}`, after.trim() && `+${after}`].filter(Boolean) : [text && ` ${text}`],
    )
    .join("\n");
}
