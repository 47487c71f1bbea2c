import { bytesOf, utf8 } from "../encodings/bytes.ts";
import { damaged } from "../failures.ts";
import { checkStoreSize, MAX_STORE_BYTES, type Metadata, type Reader } from "./reader.ts";

/** The store is Base64 in a `metadata` element, which may stand anywhere. DOMParser is closed under Trusted Types. */
export async function readSvg({ source }: Reader): Promise<Metadata> {
  const bytes = await source.read(0, MAX_STORE_BYTES + 1);
  checkStoreSize(bytes.length);
  const text = utf8(bytes).replace(/<!--.*?(-->|$)|<!\[CDATA\[|]]>/gs, "");
  const declared = /xmlns(?::([\w-]+))?\s*=\s*["']http:\/\/c2pa\.org\/manifest["']/.exec(text);
  const prefix = declared ? declared[1] : "c2pa";
  const base64 = RegExp(`<${prefix ? `${prefix}:` : ""}manifest(?:\\s[^<>]*)?>([^<]*)`)
    .exec(text)?.[1]
    ?.trim();
  if (!base64) {
    if (!/<\/([\w-]+:)?svg\s*>|<svg\b[^<>]*\/>/.test(text)) throw damaged("structure");
    return { xmp: text };
  }
  try {
    return { stores: [bytesOf(atob(base64.replace(/&#(9|1[03]|x[9ad]);/gi, "")))] };
  } catch {
    throw damaged("manifest store");
  }
}
