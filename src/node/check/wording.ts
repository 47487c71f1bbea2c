// Words that the terminal, the HTML report and the dashboard share.
import type { CheckReport, ToolCall, ToolSource } from "./report.ts";

const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function verdictOf({ summary: { errors, warnings }, tools }: CheckReport): string {
  return `${counted(tools.length, "tool")}, ${counted(errors, "error")}, ${counted(warnings, "warning")}`;
}

export const partialNotice = ({ partialReason }: CheckReport): string =>
  `The page and its scripts were read, not run: tools that they compute are missing, and none was called. ${partialReason}`;

export function omittedNotice({ summary: { errors, warnings, notes }, findings }: CheckReport): string | undefined {
  const omitted = errors + warnings + notes - findings.length;
  return omitted > 0 ? `Not listed: ${omitted} more of the same kinds.` : undefined;
}

/** An address on the checked page's origin is shown as its path. */
export function relativeTo({ url }: CheckReport, text: string): string {
  const { origin } = new URL(url);
  return text.replaceAll(`${origin}/`, "/");
}

export function sourceLabel(report: CheckReport, { kind, where }: ToolSource): string {
  return kind === "toolfront" ? "Toolfront" : relativeTo(report, where) || "an unknown script";
}

export function callLabel({ outcome, characters }: ToolCall): string {
  const labels = { refused: "answered with an error", failed: "threw", timeout: "did not answer" };
  return outcome === "ok" ? `answered with ${counted(characters, "character")}` : labels[outcome];
}
