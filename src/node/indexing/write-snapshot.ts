import { join, resolve } from "node:path";
import { deflateSync } from "node:zlib";
import { isPackChosen, packOptions } from "../../config/derived.ts";
import { packsOf, pluginsOf } from "../../config/packs.ts";
import { messageOf } from "../../core/errors.ts";
import type { Pack, SurveyedSite } from "../../core/pack.ts";
import type { PageDocument } from "../../core/page-document.ts";
import { outlineOf } from "../../core/site-memory.ts";
import { SNAPSHOT_VERSION, type SnapshotMeta, TEMPLATE_FILE } from "../../core/snapshot.ts";
import { GENERATED_HEADER } from "../../edge/headers.ts";
import { discard } from "../../edge/responses.ts";
import { isMachineFault } from "../errors.ts";
import { BuildCache } from "./build-cache.ts";
import type { SiteClient } from "./crawl/client.ts";
import type { PageSet } from "./crawl/page-set.ts";
import { finishPages, templateOf } from "./finished-pages.ts";
import type { SiteToIndex } from "./job.ts";
import type { CrawledPageStore } from "./page-store.ts";
import { siteTitle } from "./site-title.ts";
import { SnapshotWriter } from "./snapshot-folder.ts";

/** Its files are the site's pages, which every host reads. */
const ESSENTIAL_PACK = "content";

/** The last pack's buffers would otherwise lie about while the next one makes its own. */
const COLLECT_PAST_BYTES = 2 ** 26;

export interface Build {
  job: SiteToIndex;
  client: SiteClient;
  store: CrawledPageStore;
  /** Names the code that builds. */
  version: string;
  site: PageSet;
  isPartial: boolean;
  isAfterCrawl: boolean;
  warn(message: string): void;
  giveWay(): Promise<void> | undefined;
}

/** Publishes a snapshot of these pages. If it fails, the folder's last snapshot stays. */
export async function writeSnapshot(build: Build): Promise<SnapshotMeta> {
  const { job, store, version } = build;
  const writer = new SnapshotWriter(job.out);
  try {
    const memory = new BuildCache(store.values, writer, version);
    const meta = writer.publish(await writeFiles(build, writer, memory));
    for (const file of writer.damaged) build.warn(`${file} was damaged, and has been made again.`);
    memory.finish(resolve(join(job.out, meta.id)));
    return meta;
  } finally {
    writer.discard();
  }
}

async function writeFiles(build: Build, writer: SnapshotWriter, memory: BuildCache): Promise<Omit<SnapshotMeta, "id">> {
  const { job, client, store, site, isPartial, isAfterCrawl, warn, giveWay } = build;
  const { config, base, root = base } = job;
  const template = templateOf(site.pages, store, memory);
  writer.write(TEMPLATE_FILE, JSON.stringify(template));
  const finished = finishPages(site.pages, template, store, memory);
  const pages = [...finished.keys()];
  const homePath = site.aliases.get(root) ?? root;
  const title = siteTitle(site.pages, homePath) || (config.site ? new URL(config.site).host : "This site");
  const description = pages.find(({ path }) => path === homePath)?.description;
  const knownOutline = (page: PageDocument) => finished.get(page)?.outline ?? outlineOf({}, page);

  const summaries: Record<string, unknown> = {};
  const products: SurveyedSite<unknown>["products"] = new Map();
  const isFirst = ({ survey }: Pack) => Number(!!survey?.findsProducts);
  for (const pack of packsOf(config).toSorted((a, b) => isFirst(b) - isFirst(a))) {
    if (!pack.survey || (pack.survey.asksSite && !isPackChosen(config, pack.id))) continue;
    await giveWay();
    if (process.memoryUsage().external > COLLECT_PAST_BYTES) globalThis.gc?.();
    // Pages share equal findings, and a plugin may change those that it is given.
    const handOver = pluginsOf(config).some(({ id }) => id === pack.id) ? structuredClone : (found: unknown) => found;
    const findings = [...finished].flatMap(([{ path }, { findings }]) =>
      findings[pack.id] === undefined ? [] : [[path, handOver(findings[pack.id])] as const],
    );
    const surveyed: SurveyedSite<unknown> = {
      title,
      description,
      base,
      giveWay,
      pages,
      aliases: site.aliases,
      findings: new Map(findings),
      products,
      memory: memory.forPack(pack.id, isAfterCrawl, knownOutline),
      write: (name, content) => void writer.write(`${pack.id}/${name}`, content),
      deflate: (bytes, kind) => deflateSync(bytes, { level: job.isServedHere ? (kind ? 0 : 1) : 5 }),
      async fetch(path, init) {
        const response = await client.fetch(path, init);
        if (!response.headers.has(GENERATED_HEADER)) return response;
        await discard(response);
        return new Response(null, { status: 404 });
      },
    };
    try {
      summaries[pack.id] = await pack.survey.finish(surveyed, packOptions(config, pack));
    } catch (error) {
      if (isMachineFault(error) || pack.id === ESSENTIAL_PACK) throw error;
      writer.remove(pack.id);
      warn(`The ${pack.id} pack could not survey the site, so its tools may be missing or empty: ${messageOf(error)}`);
    }
  }

  const { main, remove } = config.markdown;
  return {
    version: SNAPSHOT_VERSION,
    title,
    description,
    pageCount: pages.length,
    ...(isPartial && { partial: true }),
    rendered: config.crawl.render,
    exclude: config.exclude,
    selectors: { main, remove },
    packs: summaries,
  };
}
