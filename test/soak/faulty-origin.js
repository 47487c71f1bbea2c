import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";

export const CODINGS = ["identity", "gzip", "br"];
export const FAULTS = ["silent", "stall", "cut", "broken"];

/** Each visitor's page differs, under one address and one ETag. */
export function pageFor({ id, size, visitor }) {
  const text = createHash("shake256", { outputLength: size / 2 })
    .update(`${id} ${visitor}`)
    .digest("hex");
  return `<!doctype html><html><head><title>${id} ${visitor}</title></head><body><p>${text}</p></body></html>`;
}

function answer(req, res, edition) {
  const url = new URL(req.url, "http://origin");
  if (url.pathname === "/upload") return req.pipe(res.writeHead(200, { "content-type": "text/plain" }));
  res.setHeader("content-type", "text/html");
  if (url.pathname === "/")
    return res.end(`<!doctype html><title>Home</title><main><p>Kettles, edition ${edition}.</p></main>`);
  if (url.pathname !== "/page") return res.writeHead(404).end();

  const { id, size, coding, fault, chunked } = Object.fromEntries(url.searchParams);
  if (fault === "silent") return;
  let body = Buffer.from(pageFor({ id, size, visitor: req.headers.cookie }));
  if (coding === "gzip") body = gzipSync(body, { level: 1 });
  if (coding === "br") body = brotliCompressSync(body, { params: { [constants.BROTLI_PARAM_QUALITY]: 0 } });
  if (fault === "broken") body.fill(7, body.length >> 1);
  res.writeHead(200, {
    etag: '"same"',
    "content-encoding": coding,
    ...(!chunked && { "content-length": body.length }),
  });
  if (fault === "stall" || fault === "cut")
    res.write(body.subarray(0, body.length >> 1), () => fault === "cut" && res.destroy());
  else res.end(body);
}

/** An origin that misbehaves as each request's query asks, and whose home page changes at each restart. */
export async function startFaultyOrigin() {
  let edition = 0;
  const server = createServer((req, res) => answer(req, res, edition));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  return {
    url: `http://127.0.0.1:${port}`,
    stop() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      return closed;
    },
    start() {
      edition++;
      return once(server.listen(port, "127.0.0.1"), "listening");
    },
  };
}
