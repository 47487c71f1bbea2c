import { shortHash } from "../../core/hash.ts";
import { NOT_INDEXED, type Snapshot } from "../../core/snapshot.ts";
import { llmsText } from "../../site/llms.ts";
import { CRAWLER_AGENT } from "../headers.ts";
import type { Visit } from "../host.ts";
import { mcpEndpoint } from "../mcp/address.ts";
import { fileResponse, generated } from "../responses.ts";
import { unlessOriginHas } from "./fallback.ts";

const TYPE = "text/plain; charset=utf-8";

export function llmsRoute(visit: Visit): Promise<Response> {
  return unlessOriginHas(visit, async () => {
    const { request, url, origin, plan, host } = visit;
    // A crawl through the public address would wait here for itself.
    const mayWait = request.headers.get("user-agent") !== CRAWLER_AGENT;
    const snapshot = visit.snapshot ?? (mayWait ? await host.firstSnapshot?.() : undefined);
    if (!snapshot) return generated(`${host.whyNotReady?.() ?? NOT_INDEXED}\n`, TYPE, { "retry-after": "5" }, 503);
    const refusal = visit.throttle();
    if (refusal) return refusal;
    if (url.pathname.endsWith("/llms-full.txt"))
      return fileResponse(request, { type: TYPE, version: snapshot.meta.id, body: () => fullText(snapshot, visit) });
    const text = await llmsText(snapshot, { origin, base: plan.base, mcpEndpoint: mcpEndpoint(visit) });
    return fileResponse(request, { type: TYPE, version: snapshot.meta.id + shortHash(text), body: () => text });
  });
}

/** One copy for all readers, however slow they are. */
const fullTexts = new WeakMap<Snapshot, Uint8Array | undefined>();
/** Readers that arrive together share one read. Only on a server: a Worker's request may not wait for another's I/O. */
const reads = new WeakMap<Snapshot, Promise<Uint8Array | undefined>>();

async function fullText(snapshot: Snapshot, { host }: Visit): Promise<Uint8Array | undefined> {
  if (!fullTexts.has(snapshot)) {
    const read = reads.get(snapshot) ?? snapshot.read("content/llms-full.txt");
    if (host.convert) reads.set(snapshot, read);
    const bytes = await read.finally(() => reads.delete(snapshot));
    if (!fullTexts.has(snapshot)) fullTexts.set(snapshot, bytes);
  }
  return fullTexts.get(snapshot);
}
