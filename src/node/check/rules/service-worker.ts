import { findHashingWorker, hashingWorkerProblem } from "../../../site/service-worker.ts";
import type { Findings } from "../findings.ts";
import type { Evidence } from "./evidence.ts";

export async function checkServiceWorker({ page, clients, bridge, health }: Evidence, found: Findings): Promise<void> {
  const client = clients.of(page.url);
  const worker = await findHashingWorker(page.url.pathname, (path) => client.text(path));
  if (!worker) return;
  // Without Toolfront, or with a tag that was pasted, nothing is broken yet.
  const isTagged = !!bridge && (!!health || !!bridge.attributes["data-toolfront"]);
  found.add("worker-integrity", page.url.origin + worker, hashingWorkerProblem(worker), isTagged ? "error" : "note");
}
