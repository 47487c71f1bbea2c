import { readFile } from "node:fs/promises";
import type { CheckReport } from "./report.ts";

/** The report is the dashboard's Check screen, which the build bundles for Node. */
const DIST = new URL("../../../dist/", import.meta.url);

/** One file that loads nothing and runs no script. */
export async function renderHtml(report: CheckReport): Promise<string> {
  const { renderReport }: { renderReport(report: CheckReport, css: string): string } = await import(
    new URL("node/check/html-page.js", DIST).href
  );
  return renderReport(report, await readFile(new URL("dashboard/main.css", DIST), "utf8"));
}
