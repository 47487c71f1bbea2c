import { ToolError } from "../../../core/errors.ts";
import { type ByteSource, memorySource } from "../containers/reader.ts";
import { dataUrlBytes } from "./data-url.ts";
import { rangedSource } from "./ranged-source.ts";
import { type ImageContext, requestImage } from "./request.ts";

const MAX_METADATA_SECONDS = 30;

/** Lends `read` the image. Only the parts it asks for are fetched, and the download stops when it is done. */
export async function withImage<Result>(
  url: URL,
  context: ImageContext,
  read: (source: ByteSource) => Promise<Result>,
  seconds = MAX_METADATA_SECONDS,
): Promise<Result> {
  if (url.protocol === "data:") return read(memorySource(dataUrlBytes(url)));
  const done = new AbortController();
  const deadline = AbortSignal.timeout(seconds * 1000);
  const signal = AbortSignal.any([context.signal, done.signal, deadline]);
  try {
    return await read(rangedSource((range) => requestImage(url, { ...context, signal }, range)));
  } catch (error) {
    throw deadline.aborted ? new ToolError("timeout", `The image did not arrive within ${seconds} seconds.`) : error;
  } finally {
    done.abort();
  }
}
