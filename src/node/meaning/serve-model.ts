import { randomUUID } from "node:crypto";
import { json } from "node:stream/consumers";
import type { Endpoint } from "../../site/meaning/endpoint.ts";
import { serveOnLoopback } from "../http/loopback.ts";
import type { LocalModel } from "./model/local-model.ts";

/** Puts a local model behind a private endpoint, so that every thread asks it as it would any other. */
export async function serveModel(model: LocalModel): Promise<Endpoint> {
  const key = randomUUID();
  const { origin } = await serveOnLoopback(async (req, res) => {
    if (req.headers.authorization !== `Bearer ${key}`) return void res.writeHead(401).end();
    try {
      const data = [];
      const { input } = (await json(req)) as { input: string[] };
      for (const text of input) if (!res.destroyed) data.push({ embedding: [...(await model(text))] });
      res.end(JSON.stringify({ data }));
    } catch (error) {
      res.writeHead(500).end(`${error}`);
    }
  });
  return { url: `${origin}/embeddings`, model: "local", key };
}
