// The Pages Router's route: `export { default } from "toolfront/next/api";`
import type { IncomingMessage, ServerResponse } from "node:http";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { toFetchHeaders, toPlainHeaders } from "../../edge/headers.ts";
import { GET as answer } from "./route.ts";

/** Next.js has parsed the body by now. */
export default async function handler(req: IncomingMessage & { body?: unknown }, res: ServerResponse): Promise<void> {
  const { method = "GET", body } = req;
  const scheme = req.headers["x-forwarded-proto"] === "https" ? "https" : "http";
  const response = await answer(
    new Request(`${scheme}://${req.headers.host}${req.url}`, {
      method,
      headers: toFetchHeaders({ ...req.headers, "content-length": undefined }),
      body: ["GET", "HEAD"].includes(method) ? undefined : typeof body === "string" ? body : JSON.stringify(body),
    }),
  );
  await pipeline(Readable.from(response.body ?? []), res.writeHead(response.status, toPlainHeaders(response.headers)));
}
