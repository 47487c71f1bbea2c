// The HTML report of `check`. It is bundled for Node, and is no part of the dashboard's page.
import { renderToString } from "preact-render-to-string";
import type { CheckReport } from "../node/check/report.ts";
import { verdictOf } from "../node/check/wording.ts";
import { CheckResult } from "./parts/check-report.tsx";

export function renderReport(report: CheckReport, css: string): string {
  const page = (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="color-scheme" content="light dark" />
        <title>{`${new URL(report.url).host}: ${verdictOf(report)}`}</title>
        <style dangerouslySetInnerHTML={{ __html: css }} />
      </head>
      <body>
        <main>
          <h1>Toolfront check</h1>
          <p class="lead">
            <a href={report.url} rel="noreferrer">
              {report.url}
            </a>{" "}
            on {report.checkedAt.slice(0, 10)} at {report.checkedAt.slice(11, 16)} UTC
          </p>
          <CheckResult report={report} />
        </main>
      </body>
    </html>
  );
  return `<!doctype html>${renderToString(page)}\n`;
}
