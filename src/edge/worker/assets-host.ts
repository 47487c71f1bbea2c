import type { Config } from "../../config/schema.ts";
import { isHtmlType } from "../headers.ts";
import type { EdgeHost } from "../host.ts";
import { createReadyHost } from "../ready-host.ts";
import { discard } from "../responses.ts";

/** Where in a Worker's assets `toolfront index` writes. */
export const SNAPSHOT_FOLDER = "_toolfront";
/** The runtime decodes these as a body is read, and only keeps the header. */
const READABLE_ENCODINGS = ["identity", "gzip", "br"];

export interface AssetsBinding {
  fetch(request: Request): Promise<Response>;
}

export function createAssetsHost(config: Config, env: () => { ASSETS?: AssetsBinding }): EdgeHost {
  return createReadyHost(config, {
    env,
    command: `toolfront index <site> --out <assets folder>/${SNAPSHOT_FOLDER}`,
    decode: (body, encoding) => (READABLE_ENCODINGS.includes(encoding) ? body : undefined),
    async read(path) {
      const binding = env().ASSETS;
      if (!binding) throw new Error("the Worker has no assets binding named ASSETS");
      const response = await binding.fetch(new Request(`https://assets.invalid/${SNAPSHOT_FOLDER}/${path}`));
      // A single-page app's assets answer every unknown path with its page.
      if (response.status === 200 && !isHtmlType(response.headers.get("content-type")))
        return new Uint8Array(await response.arrayBuffer());
      await discard(response);
      if (response.status >= 500) throw new Error(`the assets answered ${response.status}`);
      return undefined;
    },
  });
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
