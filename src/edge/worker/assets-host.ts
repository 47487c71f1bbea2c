import { meaningOf } from "../../config/derived.ts";
import type { Config } from "../../config/schema.ts";
import { messageOf } from "../../core/errors.ts";
import { openSnapshot } from "../../core/snapshot.ts";
import { endpointOf } from "../../site/meaning/endpoint.ts";
import { isHtmlType } from "../headers.ts";
import { type EdgeHost, oncePerTopic, type SiteState } from "../host.ts";
import { plan } from "../plan.ts";
import { BINARIES_FOLDER, snapshotMismatch } from "../ready-snapshot.ts";
import { discard } from "../responses.ts";

/** Where in a Worker's assets `toolfront index` writes. */
export const SNAPSHOT_FOLDER = "_toolfront";
/** The runtime decodes these as a body is read, and only keeps the header. */
const READABLE_ENCODINGS = ["identity", "gzip", "br"];

export interface AssetsBinding {
  fetch(request: Request): Promise<Response>;
}

/** A Worker's view of its site. Assets change only with a deploy, which starts new isolates. */
export function createAssetsHost(config: Config, env: () => { ASSETS?: AssetsBinding }): EdgeHost {
  const unindexed: SiteState = { plan: plan(config, undefined, { server: true }) };
  const warnOnce = oncePerTopic((message) => console.warn(`Toolfront: ${message}`));
  // A value, not a promise: a request may not wait for another request's I/O.
  let state: SiteState | undefined;

  async function fetchAsset(path: string): Promise<Response | undefined> {
    const binding = env().ASSETS;
    if (!binding) throw new Error("the Worker has no assets binding named ASSETS");
    const response = await binding.fetch(new Request(`https://assets.invalid/${SNAPSHOT_FOLDER}/${path}`));
    // A single-page app's assets answer every unknown path with its page.
    if (response.status === 200 && !isHtmlType(response.headers.get("content-type"))) return response;
    await discard(response);
    if (response.status >= 500) throw new Error(`the assets answered ${response.status}`);
    return undefined;
  }

  async function load(): Promise<SiteState> {
    const snapshot = await openSnapshot(async (path) => {
      const response = await fetchAsset(path);
      return response && new Uint8Array(await response.arrayBuffer());
    });
    const obstacle = snapshot
      ? snapshotMismatch(snapshot.meta, unindexed.plan)
      : `there is none. Run \`toolfront index <site> --out <assets folder>/${SNAPSHOT_FOLDER}\``;
    if (!obstacle) return { plan: plan(config, snapshot?.meta, { server: true }), snapshot };
    warnOnce("snapshot", `No snapshot is served: ${obstacle}.`);
    return unindexed;
  }

  return {
    async state() {
      try {
        if (config.enabled) state ??= await load();
      } catch (error) {
        warnOnce("snapshot", `No snapshot is served: ${messageOf(error)}.`);
      }
      return state ?? unindexed;
    },
    model() {
      const setting = meaningOf(config);
      try {
        const endpoint = setting && endpointOf(setting, env());
        if (setting && !endpoint) throw new Error("a local model cannot run here. Give packs.search.meaning a url");
        return endpoint;
      } catch (error) {
        warnOnce("model", `Search goes by words alone: ${messageOf(error)}.`);
        return undefined;
      }
    },
    readBinary: async (name) => (await fetchAsset(`${BINARIES_FOLDER}/${name}`))?.body ?? undefined,
    decode: (body, encoding) => (READABLE_ENCODINGS.includes(encoding) ? body : undefined),
    warnOnce,
  };
}

/** A browser also offers codings that would leave its page without the tag. */
export function withReadableEncodings(request: Request): Request {
  const offered = request.headers.get("accept-encoding")?.split(",") ?? [];
  const kept = offered.filter((item) => READABLE_ENCODINGS.includes(item.replace(/;.*/, "").trim()));
  if (kept.length === offered.length) return request;
  const narrowed = new Request(request);
  narrowed.headers.set("accept-encoding", kept.join(",") || "identity");
  return narrowed;
}
