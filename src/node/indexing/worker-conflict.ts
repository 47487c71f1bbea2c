import { accessRules } from "../../config/derived.ts";
import { createAccess } from "../../core/access.ts";
import { addressOf } from "../../site/addresses.ts";
import { findHashingWorker, HASHING_WORKER_FIX, hashingWorkerProblem } from "../../site/service-worker.ts";
import { SiteClient } from "./crawl/client.ts";
import type { SiteToIndex } from "./job.ts";

/** What to tell the owner, if the site's service worker would refuse its tagged pages. */
export async function workerConflict({
  address,
  config,
  base,
  root = base,
  proxy,
}: SiteToIndex): Promise<string | undefined> {
  const client = new SiteClient({ ...address, connect: proxy?.upstream ?? address.connect });
  const access = createAccess(accessRules(config, base));
  const read = async (path: string) =>
    access.isExcluded(addressOf(path)) || access.isAction(addressOf(path)) ? undefined : client.text(path);
  try {
    const home = await read(root);
    // A page that has the tag already is left as it is.
    if (!home || (!!proxy && /<script[^>]*\/bridge\.js/.test(home))) return undefined;
    const worker = await findHashingWorker(root, async (path) => (path === root ? home : read(path)));
    return worker && `${hashingWorkerProblem(worker)} ${HASHING_WORKER_FIX}`;
  } finally {
    await client.close();
  }
}
