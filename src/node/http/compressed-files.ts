import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { LRUCache } from "lru-cache";

/** Room for llms-full.txt twice over, and for all else. */
const CACHE_BYTES = 32 * 2 ** 20;
/** The best level takes seconds on a large file, and gains a few per cent. */
const MAX_THOROUGH_BYTES = 2 ** 20;

const files = new LRUCache<string, Buffer, ReadableStream<Uint8Array>>({
  maxSize: CACHE_BYTES,
  sizeCalculation: (body, key) => body.length + key.length,
  ignoreFetchAbort: true,
  async fetchMethod(_key, _stale, { context: body }) {
    const bytes = await new Response(body).arrayBuffer();
    return promisify(gzip)(bytes, { level: bytes.byteLength > MAX_THOROUGH_BYTES ? 5 : 9 });
  },
});

/** A file of our own as gzip. It is compressed once, on the thread pool, and all its readers share the bytes. */
export async function gzippedFile(etag: string, url: string, body: ReadableStream<Uint8Array>): Promise<Buffer> {
  const bytes = await files.forceFetch(`${etag} ${url.split("?")[0]}`, { context: body });
  if (!body.locked) await body.cancel();
  return bytes;
}
