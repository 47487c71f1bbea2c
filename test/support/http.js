import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { stopLater } from "./teardown.js";

/**
 * Starts a loopback server that stops with the test. `routes` is a handler, or an object by path
 * whose values are handlers or HTML. `requests` records what it was asked.
 */
export async function startOrigin(routes, port = 0) {
  const requests = [];
  const server = createServer((req, res) => {
    requests.push({ method: req.method, url: req.url, headers: req.headers });
    const route = typeof routes === "function" ? routes : (routes[req.url] ?? routes[req.url.split("?")[0]]);
    if (typeof route === "function") route(req, res);
    else if (route === undefined) res.writeHead(404, { "content-type": "text/plain" }).end("Not found");
    else res.setHeader("content-type", "text/html").end(route);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const close = () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections());
  stopLater(close);
  return { url: `http://127.0.0.1:${server.address().port}`, port: server.address().port, server, requests, close };
}

const PORTS_PER_WORKER = 2000;
const firstPort = 20_000 + Number(process.env.VITEST_POOL_ID ?? 0) * PORTS_PER_WORKER;
let lastTried = randomInt(PORTS_PER_WORKER);

/** From this worker's own block, below the ports that the kernel gives away, so it stays free while a slow server starts. */
export async function freePort() {
  const port = firstPort + (++lastTried % PORTS_PER_WORKER);
  try {
    await (await startOrigin({}, port)).close();
    return port;
  } catch (error) {
    if (error.code !== "EADDRINUSE") throw error;
    return freePort();
  }
}

/** Resolves with the response as soon as its headers arrive. Unlike fetch, it adds and decodes nothing. */
export function rawStream(url, { body, ...options } = {}) {
  return new Promise((resolve, reject) =>
    request(url, { agent: false, ...options }, resolve)
      .on("error", reject)
      .end(body),
  );
}

export async function raw(url, options) {
  const response = await rawStream(url, options);
  const body = Buffer.concat(await response.toArray());
  return { status: response.statusCode, headers: response.headers, body, text: body.toString() };
}

export const TAG = /<script type="module" src="\/\.webmcp\/bridge\.js"[^>]*><\/script>/g;
