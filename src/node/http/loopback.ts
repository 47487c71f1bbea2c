import { createServer, type RequestListener } from "node:http";
import type { Next } from "../../edge/host.ts";
import { sendFetchResponse, toFetchRequest } from "./fetch-server.ts";
import { listen } from "./listen.ts";

export interface Loopback {
  origin: string;
  close(): void;
}

/** Gives an app in this process a private port, so that it can be crawled like any site. It holds no process open. */
export async function serveOnLoopback(listener: RequestListener): Promise<Loopback> {
  const server = createServer({ maxHeaderSize: 2 ** 17 }, listener);
  const origin = await listen(server, 0, "127.0.0.1");
  server.unref();
  return { origin, close: () => server.close().closeAllConnections() };
}

export function listenerOf(app: Next): RequestListener {
  return async (req, res) => {
    try {
      const scheme = req.headers["x-forwarded-proto"] === "https" ? "https" : "http";
      const url = new URL(`${scheme}://${req.headers.host}${req.url}`);
      await sendFetchResponse(req, res, await app(toFetchRequest(req, res, url)));
    } catch {
      // The crawl reports the page as failed.
      if (res.headersSent) res.destroy();
      else res.writeHead(500).end();
    }
  };
}
