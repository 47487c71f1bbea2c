import site from "virtual:toolfront";
import { fromBase64 } from "@exodus/bytes/base64.js";
import type { APIContext, MiddlewareHandler } from "astro";
import { notFound } from "../../edge/responses.ts";
import { createServerlessHandler } from "../../edge/serverless.ts";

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

function addressOf(context: APIContext): string | undefined {
  try {
    return context.clientAddress;
  } catch {
    // The page is being built ahead, or the adapter does not know.
    return undefined;
  }
}

export const onRequest: MiddlewareHandler = (context, next) => {
  // A file that is built ahead is the site's own, and only a page gains anything.
  if (!handle || (context.isPrerendered && /\.(?!html$)\w+$/.test(context.url.pathname))) return next();
  const request = context.isPrerendered ? new Request(context.request.url) : context.request;
  const { pathname } = new URL(request.url);
  return handle(
    request,
    (asked) => (new URL(asked.url).pathname === pathname ? next() : notFound()),
    addressOf(context),
  );
};
