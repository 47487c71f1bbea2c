// Lets a Fetch handler answer a node:http request.

import type { IncomingMessage, ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";
import Negotiator from "negotiator";
import { GENERATED_HEADER, headerText, toFetchHeaders, toPlainHeaders, withVary } from "../../edge/headers.ts";
import { createEncoder, encodeQuickly } from "./codings.ts";
import { gzippedFile } from "./compressed-files.ts";
import { toWebStream } from "./web-streams.ts";

const MIN_COMPRESSED_BYTES = 512;
/** Larger bodies are compressed as they are sent. */
const MAX_BUFFERED_BYTES = 128 * 1024;

export function hasBody(req: IncomingMessage): boolean {
  return !!req.headers["transfer-encoding"] || Number(req.headers["content-length"]) > 0;
}

/**
 * Not @hono/node-server's listener, which reads bodies through Readable.toWeb (see `toWebStream`), refuses
 * paths that an origin may serve, and gives a Content-Type to responses that have none.
 */
export function toFetchRequest(req: IncomingMessage, res: ServerResponse, url: URL): Request {
  const gone = new AbortController();
  res.once("close", () => res.writableFinished || gone.abort());
  const method = req.method ?? "GET";
  // HTTP/2 adds names that start with a colon.
  const headers = toFetchHeaders(Object.fromEntries(Object.entries(req.headers).filter(([name]) => name[0] !== ":")));
  const body = method === "GET" || method === "HEAD" ? undefined : bodyOf(req, res);
  return new Request(url, { method, headers, body, duplex: "half", signal: gone.signal });
}

function bodyOf(req: IncomingMessage & { body?: unknown }, res: ServerResponse) {
  // An upload that is refused is left unread, so its connection cannot be used again.
  const refuseRest = () => {
    res.shouldKeepAlive = false;
  };
  if (!req.readableEnded) return toWebStream(req, refuseRest);
  // A body parser before us has read it.
  const { body } = req;
  return typeof body === "string" || body instanceof Uint8Array ? body : JSON.stringify(body);
}

/** Sends a response, and compresses it if it is one of Toolfront's own. */
export async function sendFetchResponse(req: IncomingMessage, res: ServerResponse, response: Response): Promise<void> {
  const headers = toPlainHeaders(response.headers);
  const isCompressible =
    !!headers[GENERATED_HEADER] && !headers["content-encoding"] && headers["content-type"] !== "text/event-stream";
  if (isCompressible) headers.vary = withVary(headers.vary, "Accept-Encoding");
  if (!response.body) return void res.writeHead(response.status, headers).end();
  if (!isCompressible) {
    res.writeHead(response.status, headers).write("", "latin1");
    return pipeline(response.body, res);
  }

  const takesGzip = new Negotiator(req).encoding(["gzip"]) === "gzip";
  if (takesGzip && headers.etag) {
    const file = await gzippedFile(headerText(headers.etag), req.url ?? "", response.body);
    return void res
      .writeHead(response.status, { ...headers, "content-encoding": "gzip", "content-length": file.length })
      .end(file);
  }
  const { start, rest } = await readStart(response.body);
  const gzip = takesGzip && start.length >= MIN_COMPRESSED_BYTES;
  if (gzip) {
    headers["content-encoding"] = "gzip";
    delete headers["content-length"];
  }
  if (rest) {
    const encoder = createEncoder(gzip ? "gzip" : "identity");
    encoder.write(start);
    return pipeline(rest, encoder, res.writeHead(response.status, headers));
  }
  const body = gzip ? encodeQuickly("gzip", start) : start;
  res.writeHead(response.status, { ...headers, "content-length": body.length }).end(body);
}

async function readStart(
  body: ReadableStream<Uint8Array>,
): Promise<{ start: Buffer; rest?: ReadableStream<Uint8Array> }> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body.values({ preventCancel: true })) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_BUFFERED_BYTES) break;
  }
  const [first = new Uint8Array()] = chunks;
  const start = chunks.length > 1 ? Buffer.concat(chunks) : Buffer.from(first.buffer, first.byteOffset, first.length);
  return { start, rest: size > MAX_BUFFERED_BYTES ? body : undefined };
}
