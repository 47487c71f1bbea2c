import { resolveOnSite } from "../../core/access.ts";
import { ToolError } from "../../core/errors.ts";
import { jsonLength, pageItems } from "../../core/paging.ts";
import { type ByteSource, memorySource } from "./containers/reader.ts";
import { describeManifest } from "./details/describe.ts";
import { splitManifest } from "./details/split.ts";
import { overLimit } from "./failures.ts";
import { withImage } from "./network/open-image.ts";
import { MAX_DOWNLOAD_BYTES } from "./network/ranged-source.ts";
import type { ImageContext } from "./network/request.ts";
import { pageImages, srcOf } from "./page-images.ts";
import { sourceOf } from "./resized.ts";
import type { Anchors } from "./settings.ts";
import { type Credentials, readCredentials, summaryOf } from "./store/summary.ts";
import { notVerified, type Verdict } from "./verdict.ts";

export type InspectInput = { src: string; verify?: boolean; cursor?: string };

const MAX_WHOLE_FILE_SECONDS = 120;
/** For `"manifests":[]` and the cursor. */
const FRAME_CHARS = 100;

/** Any file that an image of the page may show, or an address on the site. */
function locate(src: string, context: ImageContext): URL {
  const given = URL.canParse(src, document.baseURI) ? new URL(src, document.baseURI) : undefined;
  if (given) given.hash = "";
  const shown = pageImages()
    .flat()
    .find((url) => url.href === given?.href || srcOf(url) === src);
  if (shown) return shown;
  if (!given || !src.trim())
    throw new ToolError("invalid_input", "Give an image's URL. {tool:scan_images_c2pa} lists them.");
  if (given.href.startsWith(`${context.origin}/`)) return resolveOnSite(given.href, context);
  throw new ToolError("not_allowed", "Only images of this page or site are within reach. Try {tool:scan_images_c2pa}.");
}

/** The verifier needs the whole file, and what is described must be the very bytes that it judged. */
async function readWhole(source: ByteSource): Promise<{ credentials: Credentials; bytes?: Uint8Array }> {
  const first = await readCredentials(source);
  if (first.credentials !== "embedded") return { credentials: first };
  if ((source.size ?? 0) > MAX_DOWNLOAD_BYTES) throw overLimit("bytes to download", MAX_DOWNLOAD_BYTES);
  const bytes = await source.read(0, MAX_DOWNLOAD_BYTES + 1);
  return { credentials: await readCredentials(memorySource(bytes)), bytes };
}

async function readAndVerify(url: URL, context: ImageContext): Promise<[Credentials, Verdict]> {
  const anchors = context.data as Anchors | undefined;
  if (!anchors) {
    const credentials = await withImage(url, context, readCredentials);
    return [credentials, notVerified("verifier_off", "The site's owner has left the verifier out.")];
  }
  const { credentials, bytes } = await withImage(url, context, readWhole, MAX_WHOLE_FILE_SECONDS);
  if (!bytes) return [credentials, notVerified("no_manifest", "The file holds no manifest, and none is fetched.")];
  const verdict = await import("./wasm/verify.ts").then(
    ({ verifyImage }) => verifyImage(bytes, credentials, anchors, context.signal),
    () => notVerified("unavailable", "The verifier did not load. Reload the page and try again."),
  );
  return [credentials, verdict];
}

export async function inspectImage({ src, verify, cursor }: InspectInput, context: ImageContext) {
  const shown = locate(src, context);
  const { url, marks } = await sourceOf(shown, context);
  const [credentials, verdict] = verify
    ? await readAndVerify(url, context)
    : [await withImage(url, context, readCredentials)];

  const summary = { src: srcOf(shown), ...summaryOf(credentials), ...verdict, ...marks };
  // The same on every page and with any verdict, so that a cursor outlives a change of `verify`.
  const partRoom = context.maxChars / 2;
  const manifests = await Promise.all(credentials.manifests.map(describeManifest));
  const parts = manifests.flatMap((manifest) => splitManifest(manifest, partRoom));
  const { items, nextCursor } = pageItems(parts, cursor, context.maxChars - jsonLength(summary) - FRAME_CHARS);
  return { ...summary, nextCursor, manifests: items };
}
