import { failure } from "../core/errors.ts";
import { GENERATED_HEADER } from "./headers.ts";
import { matchesEtag } from "./inject/validators.ts";

/** Node's types have no global BodyInit. */
export type Body = NonNullable<ConstructorParameters<typeof Response>[0]>;

const IMMUTABLE = "public, max-age=31536000, immutable";

/** A response of our own. It is not stored unless `headers` say so. */
export function generated(
  body: Body | null,
  type: string,
  headers: Record<string, string> = {},
  status = 200,
): Response {
  return new Response(body, {
    status,
    headers: {
      "content-type": type,
      "cache-control": "no-store",
      "x-content-type-options": "nosniff",
      [GENERATED_HEADER]: "generated",
      ...headers,
    },
  });
}

export function jsonResponse(value: unknown, status = 200, headers?: Record<string, string>): Response {
  return generated(JSON.stringify(value), "application/json", headers, status);
}

export function errorResponse(
  status: number,
  code: string,
  message: string,
  headers?: Record<string, string>,
): Response {
  return jsonResponse(failure(code, message), status, headers);
}

export function tooManyRequests(seconds: number): Response {
  return errorResponse(429, "rate_limited", `Too many requests. Try again in ${seconds} seconds.`, {
    "retry-after": `${seconds}`,
  });
}

export interface CacheableFile {
  type: string;
  /** Names these exact bytes. */
  version: string;
  immutable?: boolean;
  body(): Body | Uint8Array | undefined | Promise<Body | Uint8Array | undefined>;
}

/** Serves a file with a validator. The body is not made for a client that has it. */
export async function fileResponse(request: Request, file: CacheableFile): Promise<Response> {
  const headers = { etag: `W/"${file.version}"`, "cache-control": file.immutable ? IMMUTABLE : "no-cache" };
  if (matchesEtag(request.headers.get("if-none-match") ?? "", headers.etag))
    return generated(null, file.type, headers, 304);
  const body = await file.body();
  return body === undefined
    ? notFound()
    : generated(body instanceof Uint8Array ? sharedBody(body) : body, file.type, headers);
}

export function notFound(): Response {
  return errorResponse(404, "not_found", "Toolfront has nothing at this address.");
}

/** It does not wait: where a body was teed, as Next.js does, cancelling ends only with the other branch. */
export async function discard(response: Response | undefined): Promise<void> {
  void response?.body?.cancel().catch(() => {});
}

const CHUNK_BYTES = 64 * 1024;

/** A Response copies the bytes that it is given. This body only points into them, so slow readers share one copy. */
export function sharedBody(bytes: Uint8Array): Body {
  if (bytes.length <= CHUNK_BYTES) return bytes as Uint8Array<ArrayBuffer>;
  let at = 0;
  return new ReadableStream<Uint8Array>({
    pull(controller) {
      controller.enqueue(bytes.subarray(at, at + CHUNK_BYTES));
      at += CHUNK_BYTES;
      if (at >= bytes.length) controller.close();
    },
  });
}
