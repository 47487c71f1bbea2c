// Serves the build that is crawled, as a host would: its files first, then the app.
import { createServer } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import serveStatic from "serve-static";
import { listenerOf } from "../../node/http/loopback.ts";

/** Reserved for examples (RFC 5737). A site may show more to its own machine. */
const STRANGER = "203.0.113.1";

const [work = "", base = "/", port] = process.argv.slice(2);
// The build that started this may be killed.
process.stdin.on("close", () => process.exit()).resume();

const { app }: { app: { render(request: Request, options: object): Promise<Response> } } = await import(
  pathToFileURL(join(work, "out/server/entry.mjs")).href
);
const render = listenerOf((request) => app.render(request, { clientAddress: STRANGER, addCookieHeader: true }));
const serveFile = serveStatic(join(work, "out/client"), { extensions: ["html"], redirect: false });

createServer((req, res) => {
  const { url = "/" } = req;
  const path = url.replace(/\?.*/s, "");
  function tryFiles([file, ...others]: string[]): void {
    req.url = file ?? url;
    if (file) serveFile(req, res, () => tryFiles(others));
    else render(req, res);
  }
  const within = path.slice(base.length - 1);
  tryFiles(`${path}/`.startsWith(base) ? [within || "/", `${within}/index.html`] : []);
}).listen(Number(port), "127.0.0.1");
