// RFC 8949. A library's decoder would take over half of the scan's download, and set no limits.

import { concat } from "../../../core/bytes.ts";
import type { JsonObject } from "../../../core/json.ts";
import { damaged, overLimit } from "../failures.ts";
import { bigEndian, utf8 } from "./bytes.ts";

export const MAX_DEPTH = 32;
const MAX_ITEMS = 100_000;
const BREAK = 0xff;
const INDEFINITE = 31;

/** Decodes the first item. Tags give way to their content, keys become strings, and floats, which nothing here shows, null. */
export function decodeCbor(bytes: Uint8Array): unknown {
  let at = 0;
  let items = 0;

  function take(length: number): Uint8Array {
    if (at + length > bytes.length) throw damaged("CBOR");
    at += length;
    return bytes.subarray(at - length, at);
  }

  function several(count: number, depth: number): unknown[] {
    const list: unknown[] = [];
    while (count === Infinity ? bytes[at] !== BREAK : list.length < count) list.push(item(depth + 1));
    if (count === Infinity) at++;
    return list;
  }

  function string(length: number, depth: number): Uint8Array {
    if (length < Infinity) return take(length);
    const chunks = several(length, depth).map((part) =>
      typeof part === "string" ? new TextEncoder().encode(part) : part,
    );
    if (chunks.every((chunk) => chunk instanceof Uint8Array)) return concat(chunks);
    throw damaged("CBOR");
  }

  function map(entries: unknown[]): JsonObject {
    const fields: JsonObject = Object.create(null);
    for (let i = 0; i < entries.length; i += 2) {
      if (typeof entries[i] !== "object") fields[`${entries[i]}`] = entries[i + 1];
    }
    return fields;
  }

  function item(depth: number): unknown {
    if (depth > MAX_DEPTH) throw overLimit("levels of CBOR", MAX_DEPTH);
    if (++items > MAX_ITEMS) throw overLimit("CBOR items in a box", MAX_ITEMS);
    const head = bigEndian(take(1));
    const major = head >> 5;
    const minor = head & 31;
    if (minor > 27 && (minor !== INDEFINITE || major < 2 || major > 5)) throw damaged("CBOR");
    const value = minor < 24 ? minor : minor === INDEFINITE ? Infinity : bigEndian(take(2 ** (minor - 24)));
    switch (major) {
      case 0:
        return value;
      case 1:
        return -1 - value;
      case 2:
        return string(value, depth);
      case 3:
        return utf8(string(value, depth));
      case 4:
        return several(value, depth);
      case 5:
        return map(several(value * 2, depth));
      case 6:
        return item(depth + 1);
      default:
        return minor === 20 || minor === 21 ? minor === 21 : null;
    }
  }

  return item(0);
}
