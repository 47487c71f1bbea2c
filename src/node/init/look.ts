// A short crawl, for what the starting config should say.

import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { basePath } from "../../config/derived.ts";
import { packsOf } from "../../config/packs.ts";
import { parseConfig } from "../../config/parse.ts";
import type { PackProposal } from "../../core/pack.ts";
import type { SnapshotMeta } from "../../core/snapshot.ts";
import { injectResponse } from "../../edge/inject/response.ts";
import { Tagging } from "../../edge/inject/tagging.ts";
import { UntaggedPages } from "../../edge/inject/untagged-pages.ts";
import { packView } from "../../edge/pack-view.ts";
import { type Plan, plan } from "../../edge/plan.ts";
import { discard } from "../../edge/responses.ts";
import { decodeStream } from "../http/codings.ts";
import { serveFolder } from "../http/folder-server.ts";
import { SiteClient } from "../indexing/crawl/client.ts";
import type { CrawlReport } from "../indexing/crawl/report.ts";
import { indexSite } from "../indexing/index-site.ts";
import { openStoredSnapshot } from "../indexing/snapshot-folder.ts";
import { crawlRoot, type Target } from "../target.ts";

const MAX_PAGES = 50;
/** Where site generators put their output. `public` is also a source folder, so it comes late. */
const BUILT_FOLDERS = ["dist", "build", "_site", "out", ".output/public", "site", "public", "www", "docs", "."];

export interface Sighting {
  meta: SnapshotMeta;
  report: CrawlReport;
  /** By pack id. */
  proposals: Map<string, PackProposal>;
  /** Why the home page would get no tag. */
  obstacle?: string;
}

/** The folder of built pages in the current one, if there is one. */
export const findBuiltFolder = (): string | undefined =>
  BUILT_FOLDERS.find((folder) => existsSync(join(folder, "index.html")));

async function obstacleAt(url: URL, planned: Plan): Promise<string | undefined> {
  const client = new SiteClient({ connect: url.origin, origin: url.origin, aliases: [] });
  const untagged = new UntaggedPages();
  const host = { state: () => ({ plan: planned }), decode: decodeStream, warnOnce() {}, untagged };
  try {
    const response = await injectResponse(
      new Tagging({ plan: planned, url, origin: url.origin, host }, "GET"),
      await client.follow(url.pathname),
    );
    await discard(response);
    return untagged.list()[0]?.reason;
  } finally {
    await client.close();
  }
}

/** Reads the target itself, whatever its public address is, and leaves no file behind. */
export async function lookAtSite(target: Target, site: string | undefined): Promise<Sighting> {
  const config = parseConfig({ site, crawl: { maxPages: MAX_PAGES } });
  const base = basePath(config);
  const server =
    "url" in target
      ? { origin: target.url.origin, close() {} }
      : await serveFolder(target.folder, () => ({ base, appFallback: false }));
  const out = await mkdtemp(join(tmpdir(), "toolfront-init-"));
  try {
    const address = { connect: server.origin, origin: server.origin, aliases: site ? [site] : [] };
    const where = "url" in target ? { root: crawlRoot(target.url) } : target;
    const { meta, report } = await indexSite({ address, base, config, out, ...where });
    const state = { plan: plan(config, meta, { server: true }), snapshot: await openStoredSnapshot(out) };
    const proposals: Sighting["proposals"] = new Map();
    for (const pack of packsOf(config)) {
      const proposal = await pack.propose?.(packView(state, pack));
      if (proposal) proposals.set(pack.id, proposal);
    }
    const home = new URL(("url" in target && crawlRoot(target.url)) || base, server.origin);
    return { meta, report, proposals, obstacle: await obstacleAt(home, state.plan) };
  } finally {
    server.close();
    await rm(out, { recursive: true, force: true });
  }
}
