import { shortHash } from "../../core/hash.ts";
import type { Visit } from "../host.ts";
import { discard, fileResponse, generated } from "../responses.ts";
import { unlessOriginHas } from "../routes/fallback.ts";
import { DOCUMENTS, type DocumentKind } from "./addresses.ts";
import { DESCRIBE, type Described, serverCard } from "./documents.ts";

/** As the server card's extension requires, so that clients in any page may read these. */
const OPEN_TO_ALL = {
  "access-control-allow-origin": "*",
  "access-control-allow-methods": "GET",
  "access-control-allow-headers": "Content-Type, If-None-Match",
  "access-control-expose-headers": "ETag",
};

async function openToAll({ request }: Visit, { type, text }: Described): Promise<Response> {
  const response = await fileResponse(request, { type, version: shortHash(text), body: () => text });
  for (const [name, value] of Object.entries(OPEN_TO_ALL)) response.headers.set(name, value);
  return response;
}

export const preflightRoute = (): Response => generated(null, "text/plain", OPEN_TO_ALL, 204);

/** The document may be the site's own, and then so is its policy. Ours opens no answer that the site has not opened. */
export async function documentPreflightRoute({ request, next }: Visit): Promise<Response> {
  const own = await next(request);
  if (own.ok && own.headers.has("access-control-allow-origin")) return own;
  await discard(own);
  return preflightRoute();
}

export const cardRoute = (visit: Visit): Promise<Response> => openToAll(visit, serverCard(visit));

export function documentRoute(visit: Visit, kind: DocumentKind): Promise<Response> {
  return unlessOriginHas(visit, async () => {
    // A site with a catalogue at one address must not be given another at the second, which clients may prefer.
    const twin = kind === "catalog" ? DOCUMENTS.olderCatalog : kind === "olderCatalog" && DOCUMENTS.catalog;
    const ours = async () => {
      const response = await openToAll(visit, await DESCRIBE[kind](visit));
      // RFC 9727, 2.
      if (kind === "apiCatalog") response.headers.set("link", `<${visit.url.pathname}>; rel="api-catalog"`);
      return response;
    };
    if (!twin) return ours();
    const url = new URL(visit.url.href.replace(DOCUMENTS[kind], twin));
    return unlessOriginHas({ ...visit, url, request: new Request(url, visit.request) }, ours);
  });
}
