import { shortHash } from "../../core/hash.ts";
import type { Visit } from "../host.ts";
import { fileResponse } from "../responses.ts";
import { unlessOriginHas } from "../routes/fallback.ts";
import { DOCUMENTS, type DocumentKind } from "./addresses.ts";
import { DESCRIBE, type Described, serverCard } from "./documents.ts";

/** Clients in any page may read these. */
async function openToAll({ request }: Visit, { type, text }: Described): Promise<Response> {
  const response = await fileResponse(request, { type, version: shortHash(text), body: () => text });
  response.headers.set("access-control-allow-origin", "*");
  response.headers.set("access-control-expose-headers", "ETag");
  return response;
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
