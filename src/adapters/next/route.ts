// The App Router's route: `export { GET, POST, OPTIONS } from "toolfront/next/route";`

import { assetFolderOf } from "../../config/derived.ts";
import { INDEXING_ENV } from "../../edge/requests.ts";
import { notFound } from "../../edge/responses.ts";
import { createServerlessHandler, folderReader, type ServerlessHandler } from "../../edge/serverless.ts";
import { type NextSite, OWN_REQUEST, ROUTE, SNAPSHOT_FOLDER } from "./names.ts";

/** Next.js gives fetch() a cache. */
const UNCACHED = { cache: "no-store", redirect: "manual" } as const;

let opened: { site: NextSite; handle: ServerlessHandler } | undefined;

function siteOf(): NextSite {
  const written = process.env.TOOLFRONT_SITE;
  if (!written) throw new Error("Wrap the config in next.config with withToolfront, from toolfront/next.");
  return JSON.parse(written);
}

function open(site: NextSite): ServerlessHandler {
  const { config, base, devModule } = site;
  if (!devModule)
    return createServerlessHandler(config, { base, read: folderReader(SNAPSHOT_FOLDER), command: "toolfront next" });
  // Out of the bundler's sight: it starts processes and threads from its own files.
  const load = process.getBuiltinModule("node:module").createRequire(devModule);
  const dev: typeof import("./dev.ts") = Reflect.apply(load, undefined, [devModule]);
  return dev.devHandler(site, askApp);
}

/** Next.js's own server says where it listens. A platform routes by the host's name, so there the name is the app's. */
function askApp(request: Request): Promise<Response> {
  const { origin, pathname, search } = new URL(request.url);
  const asked = new Request((process.env.__NEXT_PRIVATE_ORIGIN ?? origin) + pathname + search, request);
  asked.headers.set(OWN_REQUEST, "1");
  asked.headers.set("accept-encoding", "identity");
  return fetch(asked, UNCACHED);
}

/** A route sees the server's own name, and either the visitor's path or the rewritten one, perhaps without its base. */
function visitedUrl({ url, headers }: Request, site: NextSite): URL {
  const seen = new URL(url);
  const folder = site.base.slice(0, -1);
  const within = `${seen.pathname}/`.startsWith(site.base) ? seen.pathname.slice(folder.length) : seen.pathname;
  let path = `${within}/`.startsWith(`${ROUTE}/`) ? within.slice(ROUTE.length) : within;
  // With `trailingSlash`, Next.js adds one to our addresses too.
  if (path.startsWith(`/${assetFolderOf(site.config)}/`)) path = path.replace(/\/$/, "");
  const first = (name: string) => headers.get(name)?.split(",")[0]?.trim();
  const scheme = first("x-forwarded-proto") === "https" ? "https:" : seen.protocol;
  const origin =
    URL.parse(`${scheme}//${first("x-forwarded-host") ?? first("host") ?? seen.host}`)?.origin ?? seen.origin;
  return new URL(origin + (folder + path || "/") + seen.search);
}

async function answer(request: Request): Promise<Response> {
  if (process.env[INDEXING_ENV] || request.headers.has(OWN_REQUEST)) return notFound();
  const site = opened?.site ?? siteOf();
  opened ??= { site, handle: open(site) };
  const { method, headers, body, signal } = request;
  const visit = new Request(visitedUrl(request, site), { method, headers, body, signal, duplex: "half" });
  const { origin: own } = new URL(request.url);
  // Only reads are sent here for the app, and anything else must not become a way around its middleware.
  const next = (asked: Request) => {
    const { pathname, search } = new URL(asked.url);
    return ["GET", "HEAD"].includes(asked.method) ? askApp(new Request(own + pathname + search, asked)) : notFound();
  };
  return opened.handle(visit, next, headers.get("x-forwarded-for")?.split(",").at(-1)?.trim());
}

export { answer as GET, answer as POST, answer as OPTIONS };
