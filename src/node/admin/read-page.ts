import { refuseAction, resolveOnSite } from "../../core/access.ts";
import { ToolError } from "../../core/errors.ts";
import { isConvertible, markdownResponse } from "../../edge/markdown/respond.ts";
import { discard } from "../../edge/responses.ts";
import { describeNetworkError } from "../errors.ts";
import { redirectTarget, SiteClient } from "../indexing/crawl/client.ts";
import type { ReadPage } from "./api-types.ts";
import { type AdminContext, publicOrigin } from "./context.ts";

const MAX_REDIRECTS = 5;

/** A path or address that the owner typed, if tools may open it. */
export function pageAddress(context: AdminContext, path: string): URL {
  const { base, access } = context.site.state().plan;
  const url = resolveOnSite(path, { origin: publicOrigin(context), base, access });
  refuseAction(url, access);
  return url;
}

/** Fetches a page anonymously, now, and converts it as the Markdown routes do. */
export async function readPage(context: AdminContext, path: string): Promise<ReadPage> {
  const client = new SiteClient(context.crawlAddress());
  const fetchPage = (url: URL) =>
    client.fetch(url.pathname + url.search).catch((error) => {
      throw new ToolError("unavailable", `The site could not be reached (${describeNetworkError(error)}).`);
    });
  try {
    let url = pageAddress(context, path);
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      const response = await fetchPage(url);
      if (isConvertible(response)) return await convert(context, url, response);
      await discard(response);
      const target = redirectTarget(response, url);
      if (!target) {
        const why = response.ok ? "is not an HTML page" : `answers with status ${response.status}`;
        throw new ToolError("not_found", `${url.pathname} ${why}.`);
      }
      if (!client.isOnSite(target)) throw new ToolError("not_allowed", `The page redirects to ${target.origin}.`);
      url = pageAddress(context, url.origin + target.pathname + target.search);
    }
    throw new ToolError("unavailable", `The page redirects more than ${MAX_REDIRECTS} times.`);
  } finally {
    await client.close();
  }
}

async function convert({ site }: AdminContext, url: URL, page: Response): Promise<ReadPage> {
  const request = new Request(url);
  const visit = { ...site.state(), host: site, request, url, origin: url.origin, client: "" };
  const response = await markdownResponse({ ...visit, next: () => page, throttle: () => undefined }, url, page, false);
  const body = await response.text();
  if (!response.ok) throw new ToolError("unavailable", JSON.parse(body).error.message);
  return {
    path: url.pathname + url.search,
    markdown: body,
    tokens: Number(response.headers.get("x-markdown-tokens")),
    htmlTokens: Number(response.headers.get("x-original-tokens")),
  };
}
