import { once } from "node:events";
import { createServer, request } from "node:http";
import { pipeline } from "node:stream";
import { buffer } from "node:stream/consumers";

const SAFE_METHODS = ["GET", "HEAD", "OPTIONS"];

/**
 * Stands between Toolfront and the origin, and notes when each write passes.
 * `onlyReads(path, body)` names the application's POSTs that change nothing, such as GraphQL queries.
 */
export async function startTap(originUrl, onlyReads = () => false) {
  const { hostname, port } = new URL(originUrl);
  const writes = [];
  const server = createServer(async (incoming, outgoing) => {
    const { method, url: path, headers } = incoming;
    const at = performance.now();
    const body = await buffer(incoming).catch(() => Buffer.alloc(0));
    if (!SAFE_METHODS.includes(method) && !onlyReads(path, `${body}`)) writes.push({ at, what: `${method} ${path}` });
    const forwarded = request({ hostname, port, method, path, headers, agent: false }, (reply) => {
      pipeline(reply, outgoing.writeHead(reply.statusCode, reply.rawHeaders), () => {});
    });
    forwarded.on("error", () => outgoing.destroy()).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}`, writes, stop: () => server.close().closeAllConnections() };
}
