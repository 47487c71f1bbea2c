// Under `next dev` there is no build, so the app is indexed while it runs. Next.js does not bundle this module.
import { join } from "node:path";
import type { Next } from "../../edge/host.ts";
import { withTrueEncoding } from "../../edge/requests.ts";
import type { ServerlessHandler } from "../../edge/serverless.ts";
import { EmbeddedSite } from "../../node/embed/embedded-site.ts";
import { listenerOf } from "../../node/http/loopback.ts";
import { DEFAULT_DATA_FOLDER } from "../../node/indexing/data-folder.ts";
import { watchFolder } from "../../node/indexing/watch-folder.ts";
import type { NextSite } from "./names.ts";

const SOURCES = /\.([cm]?[jt]sx?|mdx?|json|html?)$/i;

/** The route is loaded again after each edit, and this module is not. */
let handler: ServerlessHandler | undefined;

export function devHandler({ config, base }: NextSite, askApp: Next): ServerlessHandler {
  if (handler) return handler;
  // The dev server is the site here, not what is deployed at the public address.
  const embedded = new EmbeddedSite({ ...config, site: undefined }, { data: DEFAULT_DATA_FOLDER });
  const { site, front } = embedded.open(base);
  watchFolder(process.cwd(), join(process.cwd(), DEFAULT_DATA_FOLDER), () => site.scheduler?.refresh(), SOURCES);
  const decoded = (next: Next) => async (request: Request) => withTrueEncoding(await next(request));
  handler = async (request, next, client) => {
    await embedded.start(listenerOf(decoded(askApp)), new URL(request.url).origin);
    return front.whole.edge(request, decoded(next), client);
  };
  return handler;
}
