import { ToolError } from "../../core/errors.ts";
import { readLimited } from "../../core/streams.ts";
import { MAX_HTML_BYTES } from "../../text/html.ts";
import type { Visit } from "../host.ts";
import { discard } from "../responses.ts";
import { convertToMarkdown } from "./convert.ts";
import { isConvertible } from "./respond.ts";

/** All the text of a page, which the snapshot does not hold. The request carries none of the caller's headers. */
export async function readWholePage({ url, next, host, plan }: Visit, path: string, signal: AbortSignal) {
  const address = url.origin + path;
  const headers = { accept: "text/html", "accept-encoding": "identity" };
  const page = await next(new Request(address, { headers, redirect: "manual", signal }));
  const encoding = page.headers.get("content-encoding") ?? "identity";
  const body = isConvertible(page) && page.body && host.decode(page.body, encoding);
  if (!body) {
    await discard(page);
    throw new ToolError("unavailable", `The site did not send the page (HTTP ${page.status}). Leave out wholePage.`);
  }
  const job = {
    html: await readLimited(body, MAX_HTML_BYTES),
    contentType: page.headers.get("content-type") ?? "",
    url: address,
    selectors: { remove: plan.config.markdown.remove },
    wholePage: true,
    keepsNoSnippet: !plan.config.crawl.obeyNoindex,
  };
  const result = await (host.convert ? host.convert(job) : convertToMarkdown(job));
  return new TextDecoder().decode(result.body);
}
