import { bytesOf } from "../encodings/bytes.ts";
import { damaged } from "../failures.ts";

/** Not by `fetch`: a Content-Security-Policy that shows such images seldom lets scripts connect to them. */
export function dataUrlBytes({ href }: URL): Uint8Array {
  const comma = href.indexOf(",");
  const [encoded = ""] = href.slice(comma + 1).split("#");
  const body = encoded.replace(/%([\da-f]{2})/gi, (_, digits) => String.fromCharCode(Number.parseInt(digits, 16)));
  try {
    return bytesOf(/;\s*base64\s*$/i.test(href.slice(0, comma)) ? atob(body) : body);
  } catch {
    throw damaged("Base64");
  }
}
