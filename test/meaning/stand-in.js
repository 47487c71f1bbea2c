// A stand-in for an embeddings endpoint. Its "model" knows a few groups of words that mean the same.
import { json } from "node:stream/consumers";
import { hash32 } from "../../src/core/hash.ts";
import { startOrigin } from "../support/http.js";

const SAME = [/limescale|crust|kalk/gi, /abroad|overseas/gi, /mug|beaker/gi, /parking|garage/gi];

function vectorOf(text, seed) {
  const vector = Array(256).fill(0);
  for (const word of text.toLowerCase().match(/\p{L}+/gu) ?? []) vector[hash32(seed + word) % 250] += 1;
  for (const [i, words] of SAME.entries()) vector[250 + i] = text.match(words) ? 12 : 0;
  return vector;
}

export async function startEmbeddings(key) {
  const state = { seed: "", faults: [], isDown: false, texts: [], batches: [] };
  const server = await startOrigin({
    async "/v1/embeddings"(req, res) {
      const { input } = await json(req);
      const fault = state.isDown ? 503 : state.faults.shift();
      if (fault) return res.writeHead(fault).end(`no, ${req.headers.authorization}`);
      if (key && req.headers.authorization !== `Bearer ${key}`)
        return res.writeHead(401).end(req.headers.authorization);
      state.texts.push(...input);
      state.batches.push(input.length);
      const data = input.map((text, index) => ({ index, embedding: vectorOf(text, state.seed) }));
      res.end(JSON.stringify({ data: data.reverse() }));
    },
  });
  return Object.assign(state, {
    meaning: { url: `${server.url}/v1`, model: "stand-in", ...(key && { apiKeyEnv: "EMBED_KEY" }) },
  });
}
