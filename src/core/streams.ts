import { ToolError } from "./errors.ts";

/** Reads a whole body, and stops the download as soon as it passes `limit` bytes. */
export async function readLimited(body: ReadableStream<Uint8Array> | null, limit: number): Promise<Uint8Array> {
  let size = 0;
  const counted = body?.pipeThrough(
    new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, controller) {
        size += chunk.length;
        if (size <= limit) controller.enqueue(chunk);
        else controller.terminate();
      },
    }),
  );
  const bytes = new Uint8Array(await new Response(counted).arrayBuffer());
  if (size > limit) throw new ToolError("too_large", `The content is larger than the limit of ${limit} bytes.`);
  return bytes;
}

export async function inflate(packed: Uint8Array): Promise<Uint8Array> {
  const { readable, writable } = new DecompressionStream("deflate");
  const writer = writable.getWriter();
  const [bytes] = await Promise.all([
    new Response(readable).arrayBuffer(),
    writer.write(packed.slice()),
    writer.close(),
  ]);
  return new Uint8Array(bytes);
}
