import { damaged, overLimit } from "../failures.ts";

export const MAX_STORE_BYTES = 32 * 2 ** 20;
/** A GIF with a store of the largest size needs 263,000. */
const MAX_READS = 300_000;

export interface ByteSource {
  /** Gives fewer bytes only where the file ends. */
  read(offset: number, length: number): Promise<Uint8Array>;
  /** What the server says, once something has been read. */
  size?: number;
  /** A `Link` header can name a remote manifest. */
  linkHeader?: string;
}

export interface Reader {
  source: ByteSource;
  /** Exactly these bytes, or an error. */
  take(offset: number, length: number): Promise<Uint8Array>;
}

/** What a container holds. XMP matters only without a store, for the address of a remote one. */
export interface Metadata {
  stores?: Uint8Array[];
  xmp?: string;
}

export function checkStoreSize(bytes: number): void {
  if (bytes > MAX_STORE_BYTES) throw overLimit("bytes of metadata", MAX_STORE_BYTES);
}

export const memorySource = (bytes: Uint8Array): ByteSource => ({
  size: bytes.length,
  read: async (offset, length) => bytes.subarray(offset, offset + length),
});

/** Every walk through a container takes its steps here, so none can run on for ever. */
export function limitedReader(source: ByteSource): Reader {
  let reads = 0;
  return {
    source,
    async take(offset, length) {
      if (++reads > MAX_READS) throw overLimit("segments", MAX_READS);
      checkStoreSize(length);
      const bytes = length < 0 ? undefined : await source.read(offset, length);
      if (bytes?.length !== length) throw damaged("structure");
      return bytes;
    },
  };
}
