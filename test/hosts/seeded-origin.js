import zlib from "node:zlib";
import fc from "fast-check";
import { htmlPage } from "../support/files.js";

const MODIFIED = "Wed, 01 Jan 2025 00:00:00 GMT";
const ENCODERS = { identity: Buffer.from, gzip: zlib.gzipSync, br: zlib.brotliCompressSync };
const BODIES = {
  "text/html": htmlPage("Kettles", "<p>Copper 語</p>".repeat(300)),
  "text/css": "p { color: red }\n".repeat(300),
  "application/json": JSON.stringify({ html: "<html><head></head>" }),
};

export const REPLIES = fc.sample(
  fc.record({
    status: fc.constantFrom(200, 200, 200, 200, 203, 204, 301, 307, 404, 410, 500),
    type: fc.constantFrom("text/html", ...Object.keys(BODIES)),
    coding: fc.constantFrom("identity", ...Object.keys(ENCODERS)),
    cacheControl: fc.constantFrom(
      "no-cache",
      "max-age=600",
      "no-store",
      "private, no-cache, no-transform",
      "public, max-age=0, no-transform",
    ),
    validator: fc.constantFrom("etag", "weak etag", "date", "none"),
    isChunked: fc.boolean(),
    statesLengthIn304: fc.boolean(),
    vary: fc.constantFrom("", "Cookie", "Accept-Encoding"),
  }),
  { seed: 9110, numRuns: 60 },
);

function sendReply(reply, req, res) {
  const coding =
    req.headers["accept-encoding"]?.includes(reply.coding) && !req.headers.range ? reply.coding : "identity";
  const body = ENCODERS[coding](BODIES[reply.type]);
  const etag = { etag: '"a"', "weak etag": 'W/"a"' }[reply.validator];
  const cached = {
    "cache-control": reply.cacheControl,
    ...(etag && { etag }),
    ...(reply.validator === "date" && { "last-modified": MODIFIED }),
    ...(reply.vary && { vary: reply.vary }),
  };
  if (reply.status === 204) return res.writeHead(204, cached).end();
  if ([301, 307].includes(reply.status)) return res.writeHead(reply.status, { ...cached, location: "/plain" }).end();
  const isFresh = etag
    ? req.headers["if-none-match"]?.includes('"a"')
    : reply.validator === "date" && req.headers["if-modified-since"] === MODIFIED;
  if (isFresh && reply.status === 200)
    return res.writeHead(304, { ...cached, ...(reply.statesLengthIn304 && { "content-length": body.length }) }).end();
  const headers = { ...cached, "content-type": `${reply.type}; charset=utf-8` };
  if (coding !== "identity") headers["content-encoding"] = coding;
  else if (req.headers.range === "bytes=5-24" && reply.status === 200)
    return res.writeHead(206, { ...headers, "content-range": `bytes 5-24/${body.length}` }).end(body.subarray(5, 25));
  res.writeHead(reply.status, { ...headers, ...(!reply.isChunked && { "content-length": body.length }) });
  res.write(body.subarray(0, 40));
  res.end(body.subarray(40));
}

const WORKER = `
  oninstall = (event) => event.waitUntil(caches.open("a").then((cache) => cache.addAll(["/offline/guide"])));
  onfetch = (event) => event.respondWith(caches.match(event.request).then((cached) => cached ?? fetch(event.request)));`;
const FILES = {
  "/plain": htmlPage(
    "Plain",
    '<a href="/other">Other</a>',
    "<script>onpageshow = (event) => (window.wasKept = event.persisted)</script>",
  ),
  "/other": htmlPage("Other"),
  "/offline/guide": htmlPage("Guide", "<p>Works offline.</p>"),
  "/offline/sw.js": WORKER,
};

/** Serves the replies at `/reply/<number>`, and notes the status of each answer. While `isDown`, it answers 503. */
export function seededOrigin() {
  const state = { answered: [], isDown: false };
  state.listener = (req, res) => {
    const reply = REPLIES[/^\/reply\/(\d+)$/.exec(req.url)?.[1]];
    const type = req.url.endsWith(".js") ? "text/javascript" : "text/html";
    if (state.isDown) return res.writeHead(503).end();
    if (!reply) return res.writeHead(FILES[req.url] ? 200 : 404, { "content-type": type }).end(FILES[req.url]);
    sendReply(reply, req, res);
    state.answered.push(`${req.method} ${req.url} ${res.statusCode}`);
  };
  return state;
}
