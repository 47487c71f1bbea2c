// A Node app answers only real requests, so our own go to it through a private port.
import { randomUUID } from "node:crypto";
import type { IncomingMessage, RequestListener } from "node:http";
import { request as send } from "undici";
import { headerText, toFetchHeaders, toPlainHeaders } from "../../edge/headers.ts";
import { toFetchResponse } from "../http/web-streams.ts";
import { STRANGER } from "../indexing/crawl/client.ts";

const VISITOR_HEADER = "toolfront-visitor";
const CONNECTION_HEADERS = ["connection", "keep-alive", "transfer-encoding", "upgrade", "expect", "te"];

interface Peer {
  remoteAddress: string | undefined;
  encrypted: boolean;
}

const peers = new Map<string, Peer>();
const ownRequests = new WeakSet<IncomingMessage>();

export const isOwnRequest = (req: IncomingMessage): boolean => ownRequests.has(req);
export const isEncrypted = ({ socket }: IncomingMessage): boolean => "encrypted" in socket && !!socket.encrypted;

/** What listens on the private port. To the app, a request comes from the visitor it is made for, or else from a stranger. */
export function privateListener(app: RequestListener): RequestListener {
  return (req, res) => {
    const peer = peers.get(headerText(req.headers[VISITOR_HEADER])) ?? {
      remoteAddress: STRANGER,
      encrypted: req.headers["x-forwarded-proto"] === "https",
    };
    delete req.headers[VISITOR_HEADER];
    for (const [name, value] of Object.entries(peer))
      Object.defineProperty(req.socket, name, { value, configurable: true });
    ownRequests.add(req);
    app(req, res);
  };
}

/** The edge's `next` for a GET or HEAD that is made for `visitor`. */
export async function askApp(loopback: string, request: Request, visitor: IncomingMessage): Promise<Response> {
  const { host, pathname, search } = new URL(request.url);
  const key = randomUUID();
  const headers = toPlainHeaders(request.headers);
  for (const name of [...CONNECTION_HEADERS, "content-length"]) delete headers[name];
  peers.set(key, { remoteAddress: visitor.socket.remoteAddress, encrypted: isEncrypted(visitor) });
  try {
    const answer = await send(loopback + pathname + search, {
      method: request.method,
      headers: { ...headers, host, [VISITOR_HEADER]: key },
      signal: request.signal,
    });
    for (const name of CONNECTION_HEADERS) delete answer.headers[name];
    return toFetchResponse(answer.statusCode, toFetchHeaders(answer.headers), answer.body);
  } finally {
    peers.delete(key);
  }
}
