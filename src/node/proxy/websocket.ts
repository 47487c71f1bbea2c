import type { IncomingMessage, Server, ServerResponse } from "node:http";
import { type Duplex, pipeline } from "node:stream";
import type { PlainHeaders } from "../../edge/headers.ts";

/** Finds peers that vanished without closing. */
const KEEP_ALIVE_PROBE_MS = 60_000;

/** Sends the origin's 101, then passes bytes both ways until either side closes. */
export function joinSockets(res: ServerResponse, headers: PlainHeaders, origin: Duplex): void {
  const client = res.socket;
  if (!client || client.destroyed) return void origin.destroy();
  res.detachSocket(client);
  client.setTimeout(0).setKeepAlive(true, KEEP_ALIVE_PROBE_MS);
  const lines = Object.entries(headers).flatMap(([name, value = []]) =>
    [value].flat().map((line) => `${name}: ${line}\r\n`),
  );
  client.write(`HTTP/1.1 101 Switching Protocols\r\n${lines.join("")}\r\n`, "latin1");
  pipeline(origin, client, () => client.destroySoon());
  pipeline(client, origin, () => {});
  client.once("close", () => origin.destroy());
}

/**
 * Serves a request that offers another upgrade, such as h2c, as the ordinary request it also is.
 * node:http has already let go of its socket, so the request is handed in again without the offer.
 */
export function declineUpgrade(server: Server, req: IncomingMessage): void {
  const lines = req.rawHeaders.flatMap((name, i) =>
    i % 2 === 0 && !/^upgrade$/i.test(name) ? `${name}: ${req.rawHeaders[i + 1]}\r\n` : [],
  );
  req.socket.unshift(
    Buffer.from(`${req.method} ${req.url} HTTP/${req.httpVersion}\r\n${lines.join("")}\r\n`, "latin1"),
  );
  server.emit("connection", req.socket);
}
