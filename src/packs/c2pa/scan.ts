import { pageItems } from "../../core/paging.ts";
import { failureOf } from "./failures.ts";
import { withImage } from "./network/open-image.ts";
import type { ImageContext } from "./network/request.ts";
import { pageImages, srcOf } from "./page-images.ts";
import { sourceOf } from "./resized.ts";
import { readCredentials, summaryOf } from "./store/summary.ts";

const IMAGES_PER_CALL = 50;
/** Of the six connections that a browser opens to a host, two stay free for the page. */
const IMAGES_AT_ONCE = 4;

async function scanImage(url: URL, context: ImageContext) {
  const src = srcOf(url);
  try {
    const source = await sourceOf(url, context);
    return { src, ...summaryOf(await withImage(source.url, context, readCredentials)), ...source.marks };
  } catch (error) {
    return { src, hasC2pa: null, credentials: "unknown", signatureVerified: false, ...failureOf(error) };
  }
}

export async function scanImages({ cursor }: { cursor?: string }, context: ImageContext) {
  const images = [...new Map(pageImages().flatMap(([url]) => (url ? [[url.href, url]] : []))).values()];
  const batches = Array.from({ length: Math.ceil(images.length / IMAGES_PER_CALL) }, (_, i) =>
    images.slice(i * IMAGES_PER_CALL, (i + 1) * IMAGES_PER_CALL),
  );
  // With no room, a page is one batch.
  const { items, nextCursor } = pageItems(batches, cursor, 0);

  const results: Awaited<ReturnType<typeof scanImage>>[] = [];
  const queue = items.flat().entries();
  async function work(): Promise<void> {
    for (const [index, url] of queue) {
      context.signal.throwIfAborted();
      results[index] = await scanImage(url, context);
    }
  }
  await Promise.all(Array.from({ length: IMAGES_AT_ONCE }, work));

  return {
    imageCount: images.length,
    scanned: results.length,
    withC2pa: results.filter(({ hasC2pa }) => hasC2pa).length,
    unreadable: results.filter(({ hasC2pa }) => hasC2pa === null).length,
    nextCursor,
    results,
  };
}
