// Image optimisers make a smaller copy for each request, and drop its credentials.
import { withImage } from "./network/open-image.ts";
import type { ImageContext } from "./network/request.ts";
import { srcOf } from "./page-images.ts";
import { readCredentials } from "./store/summary.ts";

/** Each finds the original's address in a copy's path and query. */
const OPTIMISERS = {
  "Next.js, Vercel and Netlify": /\/(?:_next\/image|_vercel\/image|\.netlify\/images)\/?\?(?:.*&)?url=([^&]+)/,
  Astro: /\/_image\/?\?(?:.*&)?href=([^&]+)/,
  Cloudflare: /^\/cdn-cgi\/image\/[^/]+\/(.+)/,
  Nuxt: /\/_ipx\/[^/]+\/(.+)/,
};

function originalOf(copy: URL): URL | undefined {
  const [found] = Object.values(OPTIMISERS).flatMap((pattern) => pattern.exec(copy.pathname + copy.search)?.[1] ?? []);
  const address = found && new URLSearchParams(`a=${found}`).get("a");
  return address && URL.canParse(address, copy.origin) ? new URL(address, copy.origin) : undefined;
}

/** The file whose credentials speak for an image, and what a result says where that is not the file shown. */
export async function sourceOf(shown: URL, context: ImageContext): Promise<{ url: URL; marks?: object }> {
  const original = originalOf(shown);
  if (!original || (await withImage(shown, context, readCredentials)).credentials !== "none") return { url: shown };
  // The page itself asks no other host for it, so neither do we.
  const isReadable = original.origin === shown.origin;
  const note = isReadable
    ? "The page shows a resized copy without credentials. These are the original's."
    : "A resized copy. The original, on another host, was not read.";
  return { url: isReadable ? original : shown, marks: { original: srcOf(original), note } };
}
