/** Set in an app's server that runs only to be crawled. Toolfront stays out of it. */
export const INDEXING_ENV = "TOOLFRONT_INDEXING";

export function isWebSocketUpgrade(request: Request): boolean {
  return request.headers.get("upgrade")?.toLowerCase() === "websocket";
}

/** A redirect is the visitor's to follow, even where `next` is a call of fetch(). */
export function withoutFollowing(request: Request): Request {
  return request.redirect === "manual" ? request : new Request(request, { redirect: "manual" });
}

/** fetch() decodes these, and leaves the headers that say otherwise. Node's later versions add zstd. */
const DECODED_BY_FETCH = ["gzip", "x-gzip", "deflate", "br", ...(hasZstd() ? ["zstd"] : [])];

function hasZstd(): boolean {
  return !!(globalThis as { process?: { versions?: { zstd?: string } } }).process?.versions?.zstd;
}

export function withTrueEncoding(response: Response): Response {
  const codings = response.headers
    .get("content-encoding")
    ?.toLowerCase()
    .split(/\s*,\s*/);
  // Only a response that came from fetch() has a URL.
  if (!codings?.every((coding) => DECODED_BY_FETCH.includes(coding)) || !response.url) return response;
  const headers = new Headers(response.headers);
  for (const name of ["content-encoding", "content-length"]) headers.delete(name);
  return new Response(response.body, { status: response.status, statusText: response.statusText, headers });
}
