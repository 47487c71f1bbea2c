import type { ConsoleState, IndexReport } from "../../node/admin/api-types.ts";
import { type CrawlReport, countSkips, describeSkip } from "../../node/indexing/crawl/report.ts";
import { api } from "../api.ts";
import { counted, dateTime, number, readerLink } from "../format.ts";
import { type ScreenProps, useApi, useJob } from "../hooks.ts";
import { Badge, Card, Empty, Failure, Notice, Table } from "../parts/basics.tsx";
import { Filtered } from "../parts/filtered.tsx";

export function SiteIndex({ state: { index } }: ScreenProps) {
  const { value: report } = useApi<IndexReport>("index", { version: index.finishedAt });
  const job = useJob();
  if (!index.crawls) {
    return (
      <Empty title={`A ready-made snapshot of ${counted(index.pageCount, "page")}`}>
        This server crawls nothing. Run <code>toolfront index</code> to renew the snapshot.
      </Empty>
    );
  }
  const note = report ? `Last crawled ${dateTime(report.finishedAt)}, in ${report.seconds.toFixed(1)} s.` : undefined;
  const reindex = (
    <button type="button" class="primary" onClick={() => job.run(() => api("index", {}))}>
      Re-index now
    </button>
  );
  return (
    <>
      <Card
        title={index.snapshot ? `${counted(index.pageCount, "page")} indexed` : "Not indexed yet"}
        note={note}
        actions={reindex}
      >
        <Progress progress={index.progress} />
        <Failure
          message={job.error ?? (index.failure && `The last crawl failed: ${index.failure}. Toolfront keeps trying.`)}
        />
        {report?.warnings.map((warning) => (
          <Notice key={warning} tone="warn">
            {warning}
          </Notice>
        ))}
      </Card>
      {report && <Pages report={report} />}
    </>
  );
}

function Progress({ progress }: Pick<ConsoleState["index"], "progress">) {
  if (!progress) return null;
  const { fetched, queued, indexed } = progress;
  return (
    <label class="progress">
      Crawling: {number(fetched)} fetched, {number(indexed)} indexed, {number(queued)} to go
      <progress value={fetched} max={Math.max(1, fetched + queued)} />
    </label>
  );
}

function Pages({ report: { indexed, skipped } }: { report: CrawlReport }) {
  return (
    <>
      <Card title="Skipped">
        {skipped.length === 0 ? (
          <Empty title="Nothing was skipped">Every page that the crawl met is in the index.</Empty>
        ) : (
          <>
            <p class="badges">
              {countSkips(skipped).map(([reason, count]) => (
                <Badge key={reason}>
                  {number(count)} {reason}
                </Badge>
              ))}
            </p>
            <Filtered
              noun="addresses"
              items={skipped}
              textOf={(skip) => `${skip.path} ${skip.reason} ${describeSkip(skip)}`}
            >
              {(shown) => (
                <Table
                  label="Skipped pages"
                  head={["Address", "Why"]}
                  textColumns={2}
                  rows={shown.map((skip) => [skip.path, describeSkip(skip)])}
                />
              )}
            </Filtered>
          </>
        )}
      </Card>
      {indexed.length > 0 && (
        <Card title="Indexed" note="Everyone can read these, through the tools and the llms files.">
          <Filtered noun="pages" items={indexed} textOf={(path) => path}>
            {(shown) => (
              <ul class="paths">
                {shown.map((path) => (
                  <li key={path}>
                    <a href={readerLink(path)}>{path}</a>
                  </li>
                ))}
              </ul>
            )}
          </Filtered>
        </Card>
      )}
    </>
  );
}
