// Whether a browser that opens this page would run the bridge.
import { selectAll, selectOne } from "css-select";
import type { AnyNode, Element } from "domhandler";
import { readLimited } from "../../core/streams.ts";
import { isHtmlType } from "../../edge/headers.ts";
import { admitBridge } from "../../edge/inject/csp.ts";
import { discard } from "../../edge/responses.ts";
import { MAX_HTML_BYTES, parseHtml } from "../../text/html.ts";
import { describeNetworkError } from "../errors.ts";
import type { SiteClient } from "../indexing/crawl/client.ts";

export interface ProbedPage {
  path: string;
  /** Completes "This page …". */
  fault?: string;
  /** All the places where an origin-trial token may reach the browser. */
  carried?: string;
}

export async function probePage(client: SiteClient, path: string): Promise<ProbedPage> {
  try {
    return { path, ...(await inspect(client, path)) };
  } catch (error) {
    return { path, fault: `cannot be read (${describeNetworkError(error)})` };
  }
}

async function inspect(client: SiteClient, path: string): Promise<Omit<ProbedPage, "path">> {
  const response = await client.follow(path);
  const type = response.headers.get("content-type") ?? "";
  if (!response.ok || !isHtmlType(type)) {
    await discard(response);
    return { fault: response.ok ? "is no HTML page" : `answers with status ${response.status}` };
  }
  const root = parseHtml(await readLimited(response.body, MAX_HTML_BYTES), type);
  const tag = selectOne<AnyNode, Element>("script[type=module][src*='/bridge.js']", root);
  const src = tag && URL.parse(tag.attribs.src ?? "", client.origin + path);
  if (!tag || !src || !client.isOnSite(src)) return { fault: "has no tag" };

  const metas = (name: string) =>
    selectAll<AnyNode, Element>(`meta[http-equiv="${name}" i]`, root).map(({ attribs }) => attribs.content ?? "");
  // A server in front may add the policy after the tag, or the tag with no regard to the policy's nonce.
  const asTagged = (policy: string) =>
    policy.replace(/'nonce-([^']*)'/gi, (source, nonce) => (nonce === tag.attribs.nonce ? source : "'none'"));
  const header = [asTagged(response.headers.get("content-security-policy") ?? "")];
  const meta = metas("content-security-policy").map(asTagged);
  if ("refusal" in admitBridge({ header, meta, reportOnly: [] }, new URL(".", src)))
    return {
      fault:
        "has the tag, but its Content-Security-Policy blocks it. Allow 'self' in script-src, or give the tag the nonce",
    };

  const bridge = await client.text(src.pathname + src.search);
  if (!bridge?.includes("RUNTIME_FILE")) return { fault: `has the tag, but ${src.pathname} is not served` };
  return { carried: [response.headers.get("origin-trial"), ...metas("origin-trial"), bridge].join() };
}
