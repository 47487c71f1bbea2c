import type { IncomingMessage, Server, ServerResponse } from "node:http";

/** One answered request. It holds no cookie, no header and no query value. */
export interface LoggedRequest {
  method: string;
  path: string;
  /** 499 where the client left before any answer, as nginx has it. */
  status: number;
  ms: number;
  /** Only for an agent's read, as it is counted. */
  agent?: string;
  format?: string;
}

const READ = Symbol("read");
type NotedRequest = IncomingMessage & { [READ]?: Pick<LoggedRequest, "agent" | "format"> };

export function noteInAccessLog(req: NotedRequest, agent: string, format: string): void {
  req[READ] = { agent, format };
}

const CLIENT_LEFT = 499;

/** Costs nothing unless it is called. */
export function onAccess(server: Server, listener: (access: LoggedRequest) => void): void {
  server.prependListener("request", (req: NotedRequest, res: ServerResponse) => {
    const startedAt = performance.now();
    res.once("close", () => {
      // A session id may also follow a semicolon.
      const path = (req.url ?? "").replace(/[?#;].*/s, "").replace(/^\w+:\/\/[^/]*/, "");
      const status = res.headersSent ? res.statusCode : CLIENT_LEFT;
      const ms = Math.round((performance.now() - startedAt) * 10) / 10;
      listener({ method: req.method ?? "", path, status, ms, ...req[READ] });
    });
  });
}
