import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, ServerResponse } from "node:http";
import type { Socket } from "node:net";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Config } from "../../config/schema.ts";
import { messageOf } from "../../core/errors.ts";
import type { EdgeHandler } from "../../edge/handler.ts";
import { headerText } from "../../edge/headers.ts";
import { findRoute } from "../../edge/router.ts";
import { sendFetchResponse, toFetchRequest } from "../http/fetch-server.ts";
import type { LiveSite } from "../live/live-site.ts";
import type { AgentCounter } from "../usage/agent-counter.ts";
import { Exchange } from "./exchange.ts";
import { FrontGuard } from "./front.ts";
import { GATEWAY_HEADERS, type Origin } from "./origin.ts";
import { isRespelt, toOriginForm, type Visitor, visitorReader } from "./visitor.ts";
import { declineUpgrade } from "./websocket.ts";

const SERVER_LIMITS = {
  maxHeaderSize: 2 ** 16,
  headersTimeout: 60_000,
  requestTimeout: 3_600_000,
  // Longer than load balancers keep theirs, so that they never use a connection as we close it.
  keepAliveTimeout: 75_000,
};

const MAX_ACCEPTING_MS = 1000;

export interface ProxyServer {
  server: Server;
  front: FrontGuard;
  /** Stops taking connections, and waits for open requests up to `proxy.drainSeconds`. */
  drain(): Promise<void>;
}

/** Closing a port resets the connections that wait in its queue, and a proxy cannot send their POSTs again. */
async function acceptWaiting(server: Server): Promise<void> {
  let mayHaveMore = true;
  server.on("connection", () => {
    mayHaveMore = true;
  });
  // Each turn of the event loop takes one. This turn may have looked before they came.
  await nextTurn();
  for (const end = Date.now() + MAX_ACCEPTING_MS; mayHaveMore && Date.now() < end; await nextTurn())
    mayHaveMore = false;
}

export function createProxy(origin: Origin, host: LiveSite, agents?: AgentCounter): ProxyServer {
  const front = new FrontGuard(host);
  const upgraded = new Set<Socket>();
  let reader: { config: Config; visitorOf: ReturnType<typeof visitorReader> } | undefined;
  let isDraining = false;
  /** Requests wait for it, since answering them would let the port's queue fill as fast as it empties. */
  let accepting: Promise<void> | undefined;

  async function answerAtEdge(
    edge: EdgeHandler,
    req: IncomingMessage,
    res: ServerResponse,
    visitor: Visitor,
    config: Config,
  ): Promise<void> {
    const next = (request: Request) => origin.fetch(request, req, visitor, config);
    res.setTimeout(Math.max(config.proxy.idleSeconds, config.proxy.timeoutSeconds + 2) * 1000);
    const response = await edge(toFetchRequest(req, res, visitor.url), next, visitor.address);
    agents?.watch(req, visitor.url)?.(response.status, (name) => response.headers.get(name) ?? "");
    agents?.seeCalls(req, response);
    await sendFetchResponse(req, res, response);
  }

  function handle(req: IncomingMessage, res: ServerResponse, upgrade = false): void {
    if (accepting) return void accepting.then(() => handle(req, res, upgrade));
    const fail = (error: unknown) => {
      if (res.destroyed || res.headersSent) return void res.destroy();
      host.warnOnce("request", `Could not pass on ${req.method} ${req.url}: ${messageOf(error)}`);
      res.writeHead(500, GATEWAY_HEADERS).end("500 Internal Server Error\n");
    };
    try {
      if (isDraining) res.shouldKeepAlive = false;
      const { config } = host;
      if (reader?.config !== config) reader = { config, visitorOf: visitorReader(config, origin.url) };
      toOriginForm(req);
      const visitor = reader.visitorOf(req);
      const view = visitor ? front.viewFor(req, visitor.url) : front.whole;
      const { plan } = view.host.state();
      const isRoutable = !upgrade && !isRespelt(req);
      if (!visitor)
        res.writeHead(400, GATEWAY_HEADERS).end("400 Bad Request: the Host header or the path is malformed.\n");
      else if (req.url === "*") origin.askServerOptions(req, res, visitor, config);
      else if (isRoutable && findRoute(plan, req.method ?? "", visitor.url, (name) => headerText(req.headers[name]))) {
        answerAtEdge(view.edge, req, res, visitor, config).catch(fail);
      } else {
        const onAnswer = agents?.watch(req, visitor.url);
        new Exchange({ origin, host: view.host, plan, visitor, req, res, upgrade, onAnswer }).start();
      }
    } catch (error) {
      fail(error);
    }
  }

  const server = createServer(SERVER_LIMITS, handle);
  server.on("upgrade", (req: IncomingMessage, _, head: Buffer) => {
    const { socket } = req;
    if (head.length > 0) socket.unshift(head);
    if (req.method !== "GET" || req.headers.upgrade?.toLowerCase() !== "websocket") return declineUpgrade(server, req);
    upgraded.add(socket);
    socket.on("error", () => socket.destroy()).on("timeout", () => socket.destroy());
    socket.once("close", () => upgraded.delete(socket));
    // The origin may refuse the upgrade with an ordinary response.
    const res = new ServerResponse(req);
    res.shouldKeepAlive = false;
    res.assignSocket(socket);
    socket.on("drain", () => res.emit("drain"));
    res.once("finish", () => socket.destroySoon());
    handle(req, res, true);
  });

  return {
    server,
    front,
    async drain() {
      isDraining = true;
      accepting = acceptWaiting(server);
      await accepting;
      accepting = undefined;
      const closed = once(server.close(), "close");
      // A connection that was busy becomes idle without an event.
      const sweep = setInterval(() => server.closeIdleConnections(), 100);
      const deadline = setTimeout(() => {
        server.closeAllConnections();
        for (const socket of upgraded) socket.destroy();
      }, host.state().plan.config.proxy.drainSeconds * 1000);
      await closed;
      clearInterval(sweep);
      clearTimeout(deadline);
      await origin.pool.destroy();
    },
  };
}
