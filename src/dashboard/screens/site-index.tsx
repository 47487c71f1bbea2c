import { decodePath } from "../../core/paths.ts";
import type { ConsoleState, IndexReport } from "../../node/admin/api-types.ts";
import { type CrawlReport, countSkips, describeSkip } from "../../node/indexing/crawl/report.ts";
import type { Refreshed } from "../../node/indexing/crawl/reread.ts";
import { api } from "../api.ts";
import { ago, counted, dateTime, number, percent, readerLink } from "../format.ts";
import { type ScreenProps, useApi, useJob } from "../hooks.ts";
import { Badge, Card, Empty, Failure, Notice, Table } from "../parts/basics.tsx";
import { Filtered } from "../parts/filtered.tsx";
import { PathForm } from "../parts/path-form.tsx";
import { Outage } from "../parts/site-health.tsx";

export function SiteIndex(screen: ScreenProps) {
  const { index, meaning } = screen.state;
  const { value: report } = useApi<IndexReport>("index", { version: `${index.finishedAt} ${index.snapshot}` });
  const job = useJob();
  if (!index.crawls) {
    return (
      <Empty title={`A ready-made snapshot of ${counted(index.pageCount, "page")}`}>
        {index.finishedAt && `It was made ${ago(index.finishedAt)}. `}This server crawls nothing. Run{" "}
        <code>toolfront index</code> to renew the snapshot.
      </Empty>
    );
  }
  const note = report ? `Last crawled ${ago(report.finishedAt)}, on ${dateTime(report.finishedAt)}.` : undefined;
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
        <Failure message={job.error} />
        <Outage state={screen.state} />
        {report?.warnings.map((warning) => (
          <Notice key={warning} tone="warn">
            {warning}
          </Notice>
        ))}
        {report && <RefreshOne {...screen} />}
      </Card>
      <Meaning status={meaning} />
      {report && <Pages report={report} />}
    </>
  );
}

function RefreshOne(screen: ScreenProps) {
  const job = useJob<{ pages: Refreshed[] }>();
  const [page] = job.result?.pages ?? [];
  return (
    <>
      <PathForm
        screen={screen}
        button="Refresh this page"
        isBusy={job.isRunning}
        onPath={(path) => job.run(() => api("refresh", { path }))}
      />
      <Failure message={job.error} />
      {page && (
        <Notice tone={page.status === "kept" ? "warn" : undefined}>
          {`${decodePath(page.path)}: ${page.status}${page.detail ? ` (${page.detail})` : ""}.`}
          {page.status === "kept" && " The site is failing, so the page's old text stays published."}
        </Notice>
      )}
    </>
  );
}

const MEANING_NOTES = {
  off: 'Off, so agents must use the words of your pages. To switch it on, set "packs": {"search": {"meaning": true}} in the config.',
  starting: "The model is starting. Until it is ready, search goes by words.",
  waiting: "The model is waiting for the index.",
  downloading: "The model is being fetched. Until it is ready, search goes by words.",
  embedding: "The site's text is being embedded. Until that is done, search goes by words.",
  ready: "In use for search, the FAQ and the catalogue.",
  failing: "Search goes by words alone.",
};

function Meaning({ status }: { status: ConsoleState["meaning"] }) {
  return (
    <Card title="Search by meaning" note={MEANING_NOTES[status?.state ?? "off"]}>
      {status && "done" in status && (
        <label class="progress">
          {percent(status.done, status.total)} done
          <progress value={status.done} max={Math.max(1, status.total)} />
        </label>
      )}
      <Failure message={status?.state === "failing" ? status.cause : undefined} />
    </Card>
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

function Pages({ report: { indexed, skipped, held = [] } }: { report: CrawlReport }) {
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
                  rows={shown.map((skip) => [decodePath(skip.path), describeSkip(skip)])}
                />
              )}
            </Filtered>
          </>
        )}
      </Card>
      {held.length > 0 && (
        <PathList
          title="Old text kept"
          note="These fail now. Their last good text stays published, for six hours."
          paths={held}
        />
      )}
      {indexed.length > 0 && (
        <PathList
          title="Indexed"
          note="Everyone can read these, through the tools and the llms files."
          paths={indexed}
        />
      )}
    </>
  );
}

function PathList({ title, note, paths }: { title: string; note: string; paths: string[] }) {
  return (
    <Card title={title} note={note}>
      <Filtered noun="pages" items={paths} textOf={(path) => path}>
        {(shown) => (
          <ul class="paths">
            {shown.map((path) => (
              <li key={path}>
                <a href={readerLink(path)}>{decodePath(path)}</a>
              </li>
            ))}
          </ul>
        )}
      </Filtered>
    </Card>
  );
}
