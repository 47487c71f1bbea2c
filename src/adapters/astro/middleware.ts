import site from "virtual:toolfront";
import { fromBase64 } from "@exodus/bytes/base64.js";
import type { APIContext, MiddlewareHandler } from "astro";
import { assetFolderOf } from "../../config/derived.ts";
import { notFound } from "../../edge/responses.ts";
import { createServerlessHandler } from "../../edge/serverless.ts";
import { patternsOf } from "./on-demand.ts";
import { PASSED } from "./passed.ts";

const handle =
  site &&
  createServerlessHandler(site.config, {
    base: site.base,
    command: "astro build",
    servesStoredTwins: true,
    async read(path) {
      const file = await site?.files.get(path)?.();
      return file && fromBase64(file.default);
    },
  });

const ownPatterns = site ? patternsOf(site.config) : [];

function addressOf(context: APIContext): string | undefined {
  try {
    return context.clientAddress;
  } catch {
    // The page is being built ahead, or the adapter does not know.
    return undefined;
  }
}

/** Astro puts `localhost` in the place of a host that `security.allowedDomains` lacks, and results would link there. */
function withVisitedHost(request: Request): Request {
  const { protocol, hostname, pathname, search } = new URL(request.url);
  const visited = hostname === "localhost" && URL.parse(`${protocol}//${request.headers.get("host") ?? ""}`);
  if (!visited) return request;
  // The body is ours only on our own routes. Elsewhere the page reads it, from the original.
  const isOwn = pathname.startsWith(`${site?.base}${site && assetFolderOf(site.config)}/`);
  const { method, headers, signal } = request;
  return new Request(visited.origin + pathname + search, isOwn ? request : { method, headers, signal });
}

export const onRequest: MiddlewareHandler = async (context, next) => {
  // A file that is built ahead is the site's own, and only a page gains anything.
  if (!handle || (context.isPrerendered && /\.(?!html$)\w+$/.test(context.url.pathname))) return next();
  const request = context.isPrerendered ? new Request(context.request.url) : withVisitedHost(context.request);
  const { pathname } = new URL(request.url);
  // Read now, since a rewrite changes the context.
  const [visited, isOwn] = [
    context.url.pathname,
    ownPatterns.includes(context.routePattern) || /\.(md|txt)$/.test(pathname),
  ];
  // A guard of the site's may be set only where it runs, such as a password on staging. It holds for the index too.
  const answer = await next();
  if (isOwn && Reflect.get(context.locals, PASSED) !== visited) return answer;
  const unused = [answer];
  return handle(
    request,
    (asked) => (new URL(asked.url).pathname === pathname ? (unused.pop() ?? next()) : notFound()),
    addressOf(context),
  );
};
