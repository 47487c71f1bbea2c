import { styleText } from "node:util";
import { printable } from "../log.ts";
import type { CheckReport, Finding } from "./report.ts";
import { callLabel, omittedNotice, partialNotice, relativeTo, sourceLabel, verdictOf } from "./wording.ts";

const COLOURS = { error: "red", warning: "yellow", note: "cyan" } as const;
const MAX_NAME_COLUMN = 40;

/** The site's text cannot start a line of its own, or steer the terminal. */
const plain = (text: string) => printable(text).replaceAll("\n", " ");

export function renderText(report: CheckReport, inColour: boolean): string {
  const paint = (style: Parameters<typeof styleText>[0], text: string) => (inColour ? styleText(style, text) : text);
  const { tools, findings, passed } = report;
  const width = Math.min(MAX_NAME_COLUMN, Math.max(...tools.map(({ name }) => name.length)));
  const toolLines = tools.map(({ name, annotations, source, call }) => {
    const facts = [sourceLabel(report, source), annotations.readOnlyHint && "read-only", call && callLabel(call)];
    return plain(`  ${name.padEnd(width)}  ${facts.filter(Boolean).join(", ")}`);
  });
  const findingLines = findings.flatMap((finding, i) => {
    const { id, severity, subject, message, fix } = finding;
    const isLike = (other?: Finding) => other?.id === id && other.severity === severity;
    return [
      ...(isLike(findings[i - 1]) ? [] : [`${paint(COLOURS[severity], severity)} ${paint("bold", id)}`]),
      plain(relativeTo(report, `  ${subject}: ${message}`)),
      ...(isLike(findings[i + 1]) ? [] : [paint("dim", `  Fix: ${fix}`), ""]),
    ];
  });
  const section = (title: string, lines: string[]) => (lines.length > 0 ? [paint("bold", title), ...lines, ""] : []);
  return [
    ...section("Tools", toolLines),
    ...section(
      "Passed",
      passed.map((text) => plain(`  ${text}`)),
    ),
    ...findingLines,
    omittedNotice(report) ?? [],
    report.partial ? `This result is partial. ${plain(partialNotice(report))}` : [],
    paint("bold", plain(`${report.url}: ${verdictOf(report)}.`)),
  ]
    .flat()
    .join("\n");
}
