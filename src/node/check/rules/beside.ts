// The set-up in which the site's own server adds the tag, and sends Toolfront only some requests.
import { mediaType } from "../../../edge/headers.ts";
import { discard } from "../../../edge/responses.ts";
import { twinOf } from "../../../site/twins.ts";
import type { Findings } from "../findings.ts";
import type { Evidence } from "./evidence.ts";

/** Toolfront's own tag always names its packs. */
export const isBeside = ({ bridge }: Evidence): boolean => !!bridge && !("data-packs" in bridge.attributes);

export async function checkBeside(evidence: Evidence, found: Findings) {
  const { page, bridge, health, scripts, clients } = evidence;
  if (!bridge || !isBeside(evidence)) return;
  if (!health?.enabled) {
    // The recipes answer with an empty script while Toolfront is down.
    const isEmpty = scripts.some(({ url, text, failure }) => url?.href === bridge.url.href && !text && !failure);
    const why = health ? "is switched off" : "does not answer";
    if (isEmpty) found.add("server-silent", bridge.url.href, `The page has the tag, but Toolfront ${why}.`);
    return;
  }

  const { origin, pathname } = page.url;
  const ways = [
    { what: "Accept: text/markdown", path: pathname, accept: "text/markdown" },
    { what: "Addresses that end in .md", path: twinOf(pathname), accept: "*/*" },
    { what: "?toolfront=md", path: `${pathname}?toolfront=md`, accept: "*/*" },
  ];
  const lost: string[] = [];
  for (const { what, path, accept } of ways) {
    const response = await clients.fetch(new URL(origin + path), { headers: { accept } });
    await discard(response);
    // The twin of a page that is not indexed redirects to the page's own address.
    const isRedirected = response.headers.get("location")?.endsWith("toolfront=md");
    if (!isRedirected && mediaType(response.headers.get("content-type")) !== "text/markdown") lost.push(what);
  }
  // Where none works, the page may have no Markdown at all, which another rule reports.
  if (lost.length < ways.length)
    for (const what of lost) found.add("route-not-forwarded", what, "Such requests do not reach Toolfront.");
  found.pass("Set-up: the site's own server adds the tag, and Toolfront answers beside it.");
}
