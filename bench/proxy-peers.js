// The other proxies, each set up to add one script tag to pages.
import { fileURLToPath } from "node:url";
import { startNginx, startServer, writeScratch } from "./support/servers.js";

const TAG = '<script type="module" src="/.webmcp/bridge.js"></script>';

/** As usually set up: it asks the origin for plain HTML and compresses the result itself, at level 1. */
export const startNginxFilter = (origin) =>
  startNginx(
    `upstream origin { server 127.0.0.1:${origin.port}; keepalive 32; keepalive_requests 1000000; }`,
    `location / { proxy_pass http://origin; proxy_http_version 1.1; proxy_set_header Connection ""; proxy_set_header Accept-Encoding "";
      proxy_buffers 32 16k; sub_filter '</head>' '${TAG}</head>'; gzip on; }`,
  );

export async function startWorkerd(origin) {
  const { default: workerd } = await import("workerd");
  writeScratch(
    "rewriter.js",
    `export default { async fetch(request, env) {
      const tag = { element(head) { head.append(${JSON.stringify(TAG)}, { html: true }); } };
      return new HTMLRewriter().on("head", tag).transform(await env.origin.fetch(request));
    } };`,
  );
  const config = (port) => `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (
      services = [
        (name = "main", worker = (modules = [(name = "main", esModule = embed "rewriter.js")], compatibilityDate = "2026-01-01",
          bindings = [(name = "origin", service = "origin")])),
        (name = "origin", external = (address = "127.0.0.1:${origin.port}", http = ()))],
      sockets = [(name = "http", address = "127.0.0.1:${port}", http = (), service = "main")]);`;
  return startServer(workerd.default ?? workerd, (port) => ["serve", writeScratch("rewriter.capnp", config(port))]);
}

export function startProxyMiddleware(origin) {
  const library = fileURLToPath(new URL("node_modules/http-proxy-middleware", import.meta.url));
  const source = (port) => `const http = require("node:http");
    const { createProxyMiddleware, responseInterceptor } = require(${JSON.stringify(library)});
    const proxyRes = responseInterceptor(async (body) => body.toString().replace("</head>", ${JSON.stringify(`${TAG}</head>`)}));
    const proxy = createProxyMiddleware({ target: "${origin.url}", agent: new http.Agent({ keepAlive: true }), selfHandleResponse: true, on: { proxyRes } });
    http.createServer(proxy).listen(${port}, "127.0.0.1");`;
  return startServer(process.execPath, (port) => ["--no-deprecation", writeScratch("middleware.cjs", source(port))]);
}
