import { pipeline, Readable } from "node:stream";
import Negotiator from "negotiator";
import { GENERATED_HEADER, mediaType, withVary } from "../../edge/headers.ts";
import { sharedBody } from "../../edge/responses.ts";
import { createEncoder } from "../http/codings.ts";
import { gzippedFile } from "../http/compressed-files.ts";
import { toWebStream } from "../http/web-streams.ts";

/** Compresses a response as it streams, if it is not yet and the client takes gzip. */
export async function gzipped(response: Response, url: string, acceptEncoding: string): Promise<Response> {
  const { body, status, statusText } = response;
  const headers = new Headers(response.headers);
  const isEventStream = mediaType(headers.get("content-type")) === "text/event-stream";
  if (!body || status === 206 || headers.has("content-encoding") || isEventStream) return response;
  headers.set("vary", withVary(headers.get("vary"), "Accept-Encoding"));
  if (!new Negotiator({ headers: { "accept-encoding": acceptEncoding } }).encoding(["gzip"]))
    return new Response(body, { status, statusText, headers });
  headers.set("content-encoding", "gzip");
  headers.delete("content-length");
  const etag = headers.has(GENERATED_HEADER) && headers.get("etag");
  if (etag) return new Response(sharedBody(await gzippedFile(etag, url, body)), { status, statusText, headers });
  // An error on either side destroys the encoder, which the reader sees.
  const encoded = toWebStream(pipeline(Readable.from(body), createEncoder("gzip"), () => {}));
  return new Response(encoded, { status, statusText, headers });
}
