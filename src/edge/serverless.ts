import type { Config } from "../config/schema.ts";
import { createEdgeHandler } from "./handler.ts";
import type { Next } from "./host.ts";
import { createReadyHost, type Deployment } from "./ready-host.ts";
import { withoutFollowing, withTrueEncoding } from "./requests.ts";

/** `next` answers for the site. `clientAddress` keys the rate limit; without it, all visitors share one. */
export type ServerlessHandler = (request: Request, next: Next, clientAddress?: string | null) => Promise<Response>;

interface Runtime {
  env?: Record<string, unknown>;
  getBuiltinModule?(name: string): { readFile(path: string): Promise<Uint8Array> };
}

const runtime = () => (globalThis as { process?: Runtime }).process;

/** Not an import, which would tie every bundle to Node, and make bundlers guess at the files. */
export function folderReader(folder: string): Deployment["read"] {
  return async (path) => {
    const files = runtime()?.getBuiltinModule?.("node:fs/promises");
    if (!files) throw new Error("this runtime reads no folder. Give `snapshot` a function");
    return files
      .readFile(`${folder}/${path}`)
      .catch((error) => (error.code === "ENOENT" ? undefined : Promise.reject(error)));
  };
}

/** It compresses nothing: the platform does. */
export function createServerlessHandler(
  config: Config,
  deployment: Omit<Deployment, "decode" | "env">,
): ServerlessHandler {
  const host = createReadyHost(config, {
    ...deployment,
    env: () => runtime()?.env ?? {},
    decode(body, encoding) {
      if (encoding === "identity") return body;
      const gunzip = () => new DecompressionStream("gzip") as TransformStream<Uint8Array, Uint8Array>;
      return encoding === "gzip" ? body.pipeThrough(gunzip()) : undefined;
    },
  });
  const edge = createEdgeHandler(host);
  return (request, next, client) =>
    edge(request, async (asked) => withTrueEncoding(await next(withoutFollowing(asked))), client);
}
