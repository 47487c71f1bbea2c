// Asks an OpenAI-compatible endpoint for embeddings. A local model is reached the same way.
import pRetry, { AbortError } from "p-retry";
import { z } from "zod";
import { messageOf } from "../../core/errors.ts";
import { retryAfterMs } from "../../core/retry-after.ts";
import type { MeaningSetting } from "./setting.ts";
import { unitVector } from "./vectors.ts";

const MAX_DIMENSIONS = 8192;
const WORTH_RETRYING = [408, 429, 500, 502, 503, 504];
const MAX_QUOTED_CHARS = 200;

/** Servers share no status for it: llama.cpp's is 500. */
const SAYS_TOO_LONG = /too (large|long)|context (length|size)|less than \d+ tokens/i;
const MIN_CUT_CHARS = 100;

/** Nor do they share words for too many texts, so whatever is refused like this is tried in halves. */
const REFUSALS = [400, 413, 422];
const MAX_REST_MS = 3_600_000;

class Refused extends Error {}
class TooLong extends Refused {}

/** What each endpoint has shown of its limits, by its address. */
const batchSizes = new Map<string, number>();
const restsUntil = new Map<string, number>();

export interface Endpoint {
  url: string;
  model: string;
  key?: string;
}

export interface Patience {
  timeoutMs: number;
  retries: number;
}

const reply = z.object({
  data: z.array(z.object({ index: z.number().optional(), embedding: z.array(z.number()).min(1).max(MAX_DIMENSIONS) })),
});

/** Undefined for a local model. */
export function endpointOf(setting: MeaningSetting, env: Record<string, unknown>): Endpoint | undefined {
  const { url, model, apiKeyEnv } = setting;
  if (!url) return undefined;
  const key = apiKeyEnv && `${env[apiKeyEnv] ?? ""}`.trim();
  if (key === "") throw new Error("the variable that apiKeyEnv names is not set");
  // Clients are usually given the base, as in `/v1`.
  const address = new URL(url);
  address.pathname = address.pathname.replace(/(\/embeddings)?\/?$/, "/embeddings");
  return { url: address.href, model, key };
}

async function ask({ url, model, key }: Endpoint, input: string[], { timeoutMs, retries }: Patience): Promise<unknown> {
  const { host } = new URL(url);
  const restMs = (restsUntil.get(url) ?? 0) - Date.now();
  if (restMs > timeoutMs * retries)
    throw new AbortError(`${host} has asked for a pause, with ${Math.ceil(restMs / 1000)} s to go`);
  if (restMs > 0) await new Promise((resolve) => setTimeout(resolve, restMs));
  const unreachable = (error: Error) => {
    const why = error.name === "TimeoutError" ? `within ${timeoutMs / 1000} s` : `(${messageOf(error.cause ?? error)})`;
    throw new Error(`${host} did not answer ${why}`);
  };
  const response = await fetch(url, {
    method: "POST",
    headers: { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) },
    body: JSON.stringify({ model, input }),
    redirect: "manual",
    signal: AbortSignal.timeout(timeoutMs),
  }).catch(unreachable);
  if (response.ok) return response.json().catch((error) => error instanceof SyntaxError || unreachable(error));
  const asked = Math.min(retryAfterMs(response.headers), MAX_REST_MS);
  if (asked > 0) restsUntil.set(url, Date.now() + asked);
  // Some servers quote the key that they refuse.
  const said = response.status === 401 ? "check the key" : (await response.text()).replaceAll(key ?? "\0", "…");
  const problem = `${host} answered ${response.status}: ${said.slice(0, MAX_QUOTED_CHARS)}`;
  if (response.status === 413 || (response.status !== 429 && SAYS_TOO_LONG.test(said)))
    throw new AbortError(new TooLong(problem));
  if (REFUSALS.includes(response.status)) throw new AbortError(new Refused(problem));
  throw WORTH_RETRYING.includes(response.status) ? new Error(problem) : new AbortError(problem);
}

/** A vector of length 1 for each text. A batch that is too large is halved, and a text that is too long is cut. */
export async function embed(endpoint: Endpoint, all: string[], patience: Patience): Promise<Float32Array[]> {
  const batchSize = () => batchSizes.get(endpoint.url) ?? Infinity;
  let cuts = 0;

  async function embedSome(texts: string[]): Promise<Float32Array[]> {
    if (texts.length > batchSize()) return inTwo(texts, batchSize());
    try {
      return await embedWhole(endpoint, texts, patience);
    } catch (error) {
      const [[text = ""], half, cutsBefore] = [texts, Math.ceil(texts.length / 2), cuts];
      if (error instanceof Refused && texts.length > 1) {
        const vectors = await inTwo(texts, half);
        // No single text was at fault, so it was their number.
        if (cuts === cutsBefore) batchSizes.set(endpoint.url, Math.min(half, batchSize()));
        return vectors;
      }
      if (!(error instanceof TooLong) || text.length < MIN_CUT_CHARS) throw error;
      cuts++;
      return embedSome([text.slice(0, text.length * 0.6)]);
    }
  }
  const inTwo = async (texts: string[], at: number) => [
    ...(await embedSome(texts.slice(0, at))),
    ...(await embedSome(texts.slice(at))),
  ];
  return embedSome(all);
}

async function embedWhole(endpoint: Endpoint, texts: string[], patience: Patience) {
  // Half an emoji, where a text was cut, is no valid Unicode.
  const input = texts.map((text) => text.replace(/\p{Cs}/gu, ""));
  const { data = [] } =
    reply.safeParse(await pRetry(() => ask(endpoint, input, patience), { retries: patience.retries })).data ?? {};
  if (data.length !== texts.length || data.some(({ embedding }) => embedding.length !== data[0]?.embedding.length))
    throw new Error(`${new URL(endpoint.url).host} did not answer with one embedding for each text`);
  return data.sort((a, b) => (a.index ?? 0) - (b.index ?? 0)).map(({ embedding }) => unitVector(embedding));
}
