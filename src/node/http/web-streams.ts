import type { Readable } from "node:stream";

/** Reads only on demand. Node 20's Readable.toWeb reads ahead without limit, and can throw after a cancel. */
export function toWebStream(source: Readable, cancel: () => void = () => source.destroy()): ReadableStream<Uint8Array> {
  // The reader gets the error from the iterator.
  source.on("error", () => {});
  const chunks: AsyncIterator<Uint8Array> = source[Symbol.asyncIterator]();
  return new ReadableStream(
    {
      async pull(controller) {
        const { done, value } = await chunks.next();
        if (done) controller.close();
        else controller.enqueue(value);
      },
      cancel,
    },
    { highWaterMark: 0 },
  );
}

/** A Fetch response for a Node one. Some statuses may not have a body. */
export function toFetchResponse(status: number, headers: Headers, body: Readable): Response {
  const stream = toWebStream(body);
  if (![204, 205, 304].includes(status)) return new Response(stream, { status, headers });
  body.resume();
  return new Response(null, { status, headers });
}
