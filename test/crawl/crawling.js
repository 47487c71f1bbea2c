import { parseConfig } from "../../src/config/parse.ts";
import { serveFolder } from "../../src/node/http/folder-server.ts";
import { indexSite } from "../../src/node/indexing/index-site.ts";
import { tempFolder } from "../support/files.js";
import { stopLater } from "../support/teardown.js";

/** Crawls in this process. `why` has the reason for each path that was skipped. */
export async function index(url, config, more) {
  const job = {
    address: { connect: url, origin: url, aliases: [] },
    config: parseConfig(config),
    base: "/",
    out: tempFolder(),
    ...more,
  };
  const { report, meta } = await indexSite(job);
  return { ...report, meta, why: Object.fromEntries(report.skipped.map(({ path, reason }) => [path, reason])) };
}

export async function indexFiles(folder, config) {
  const server = await serveFolder(folder, () => ({ base: "/", appFallback: false }));
  stopLater(server.close);
  return index(server.origin, config, { folder });
}
