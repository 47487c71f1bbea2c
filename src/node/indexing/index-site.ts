import { deflateSync } from "node:zlib";
import { packOptions } from "../../config/derived.ts";
import { packsOf } from "../../config/packs.ts";
import type { SurveyedSite } from "../../core/pack.ts";
import { SNAPSHOT_VERSION, type SnapshotMeta, TEMPLATE_FILE } from "../../core/snapshot.ts";
import { GENERATED_HEADER } from "../../edge/headers.ts";
import { discard } from "../../edge/responses.ts";
import { finishPage } from "../../text/page.ts";
import { learnTemplate } from "../../text/template.ts";
import { type SiteAddress, SiteClient } from "./crawl/client.ts";
import { type CrawledSite, type CrawlOptions, crawl } from "./crawl/crawl.ts";
import type { CrawlProgress, CrawlReport } from "./crawl/report.ts";
import { siteTitle } from "./site-title.ts";
import { SnapshotWriter } from "./store.ts";

/** Plain data, so that it can cross to another process. */
export interface IndexJob extends CrawlOptions {
  address: SiteAddress;
  /** The snapshot folder to write to. */
  out: string;
}

export interface IndexResult {
  meta: SnapshotMeta;
  report: CrawlReport;
}

/** Crawls a site and publishes its snapshot. If it fails, the folder's last snapshot stays. */
export async function indexSite(
  job: IndexJob,
  onProgress: (progress: CrawlProgress) => void = () => {},
): Promise<IndexResult> {
  const client = new SiteClient(job.address);
  try {
    const site = await crawl(client, job, onProgress);
    const writer = new SnapshotWriter(job.out);
    try {
      return { meta: await writeSnapshot(site, job, client, writer), report: site.report };
    } finally {
      writer.discard();
    }
  } finally {
    await client.close();
  }
}

async function writeSnapshot(
  site: CrawledSite,
  job: IndexJob,
  client: SiteClient,
  writer: SnapshotWriter,
): Promise<SnapshotMeta> {
  const { config, base, root = base } = job;
  const template = learnTemplate(site.pages.map(({ draft }) => draft));
  writer.write(TEMPLATE_FILE, JSON.stringify(template));
  const pages = site.pages.map(({ draft, path }) => ({ ...finishPage(draft, template), path }));
  const homePath = site.aliases.get(root) ?? root;
  const title = siteTitle(site.pages, homePath) || (config.site ? new URL(config.site).host : "This site");
  const description = pages.find(({ path }) => path === homePath)?.description;
  // Emptied, so that the drafts can be collected while the index is built.
  const findings = site.pages.splice(0).map(({ path, findings }) => ({ path, findings }));

  const summaries: Record<string, unknown> = {};
  for (const pack of packsOf(config)) {
    const surveyed: SurveyedSite<unknown> = {
      title,
      description,
      base,
      pages,
      aliases: site.aliases,
      findings: new Map(
        findings.flatMap((page) => (page.findings[pack.id] === undefined ? [] : [[page.path, page.findings[pack.id]]])),
      ),
      write: (name, content) => writer.write(`${pack.id}/${name}`, content),
      deflate: (bytes) => deflateSync(bytes, { level: 5 }),
      async fetch(path, init) {
        const response = await client.fetch(path, init);
        if (!response.headers.has(GENERATED_HEADER)) return response;
        await discard(response);
        return new Response(null, { status: 404 });
      },
    };
    summaries[pack.id] = await pack.survey?.finish(surveyed, packOptions(config, pack));
  }

  const { main, remove } = config.markdown;
  return writer.publish({
    version: SNAPSHOT_VERSION,
    title,
    description,
    pageCount: pages.length,
    rendered: config.crawl.render,
    exclude: config.exclude,
    selectors: { main, remove },
    packs: summaries,
  });
}
