import { concat } from "../../../core/bytes.ts";
import { bigEndian, latin1, utf8 } from "../encodings/bytes.ts";
import { damaged } from "../failures.ts";
import { checkStoreSize, type Metadata, type Reader } from "./reader.ts";

const EXTENSION = 0x21;
const IMAGE = 0x2c;
const TRAILER = 0x3b;
const APPLICATION = 0xff;

/** The store is an application extension, before the first image. */
export async function readGif({ take }: Reader): Promise<Metadata> {
  const byteAt = async (offset: number) => bigEndian(await take(offset, 1));
  const flags = await byteAt(10);
  const paletteSize = flags & 0x80 ? 3 * 2 ** ((flags & 7) + 1) : 0;
  let xmp: string | undefined;
  for (let at = 13 + paletteSize; ; at++) {
    const introducer = await byteAt(at);
    if (introducer === IMAGE || introducer === TRAILER) return { xmp };
    if (introducer !== EXTENSION) throw damaged("structure");

    const start = at;
    const label = await byteAt(at + 1);
    const blocks: Uint8Array[] = [];
    at += 2;
    for (let length = await byteAt(at); length > 0; length = await byteAt(at)) {
      blocks.push(await take(at + 1, length));
      at += 1 + length;
    }
    checkStoreSize(at - start);
    const [name, ...data] = blocks;
    const application = label === APPLICATION && name ? latin1(name) : "";
    if (application.startsWith("C2PA_GIF")) return { stores: [concat(data)] };
    if (application === "XMP DataXMP") {
      // XMP is meant to be written whole, its own letters passing for block lengths. Some writers split it anyway.
      const whole = utf8(await take(start + 14, at - start - 14));
      xmp ??= whole.startsWith("<") ? whole : utf8(concat(data));
    }
  }
}
