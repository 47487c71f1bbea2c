import { shortHash } from "../../core/hash.ts";
import { NOT_INDEXED, type Snapshot } from "../../core/snapshot.ts";
import { llmsText } from "../../site/llms.ts";
import type { Visit } from "../host.ts";
import { mcpEndpoint } from "../mcp/address.ts";
import { fileResponse, generated } from "../responses.ts";
import { unlessOriginHas } from "./fallback.ts";

const TYPE = "text/plain; charset=utf-8";

export function llmsRoute(visit: Visit): Promise<Response> {
  return unlessOriginHas(visit, async () => {
    const { request, url, origin, plan, host } = visit;
    const snapshot = visit.snapshot ?? (await host.firstSnapshot?.());
    if (!snapshot) return generated(`${NOT_INDEXED}\n`, TYPE, { "retry-after": "5" }, 503);
    if (url.pathname.endsWith("/llms-full.txt")) {
      return (
        visit.throttle() ??
        fileResponse(request, { type: TYPE, version: snapshot.meta.id, body: () => fullText(snapshot) })
      );
    }
    const text = await llmsText(snapshot, { origin, base: plan.base, mcpEndpoint: mcpEndpoint(visit) });
    return (
      visit.throttle() ??
      fileResponse(request, { type: TYPE, version: snapshot.meta.id + shortHash(text), body: () => text })
    );
  });
}

/** One copy for all readers, however slow they are. */
const fullTexts = new WeakMap<Snapshot, Blob>();

async function fullText(snapshot: Snapshot): Promise<Blob | undefined> {
  const bytes = fullTexts.has(snapshot) ? undefined : await snapshot.read("content/llms-full.txt");
  if (bytes && !fullTexts.has(snapshot)) fullTexts.set(snapshot, new Blob([bytes as Uint8Array<ArrayBuffer>]));
  return fullTexts.get(snapshot);
}
