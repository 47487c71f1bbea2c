import { parseConfigWithoutPlugins } from "../config/parse.ts";
import type { ConfigInput } from "../config/schema.ts";
import { createServerlessHandler, folderReader, type ServerlessHandler } from "../edge/serverless.ts";

export interface ServerlessOptions {
  /** The content of `toolfront.config.json`. */
  config?: ConfigInput | object;
  /** The output of `toolfront index`: its folder, or a function that reads one of its files. */
  snapshot: string | ((path: string) => Promise<Uint8Array | undefined>);
}

/**
 * Toolfront in a function that does not stay up and cannot write. It imports no Node module.
 *
 * @example
 * const handle = toolfront({ snapshot: "snapshot" });
 * export default (request, context) => handle(request, () => context.next(), context.ip);
 */
export function toolfront({ config, snapshot }: ServerlessOptions): ServerlessHandler {
  if (!snapshot) throw new Error("Toolfront needs `snapshot`: the output folder of `toolfront index`.");
  const parsed = parseConfigWithoutPlugins(config, "A function", (message) => console.warn(`Toolfront: ${message}`));
  return createServerlessHandler(parsed, {
    read: typeof snapshot === "string" ? folderReader(snapshot) : snapshot,
    command: "toolfront index <site> --out <folder>",
  });
}

export default toolfront;
