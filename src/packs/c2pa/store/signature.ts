// COSE_Sign1 (RFC 9052), and the names in its X.509 certificate (RFC 5280). Nothing here checks either.
import type { JsonObject } from "../../../core/json.ts";
import { hex } from "../encodings/bytes.ts";
import { decodeCbor } from "../encodings/cbor.ts";
import { childrenOf, type DerElement, descend } from "../encodings/der.ts";
import { fieldsOf, listOf, textOf } from "../encodings/values.ts";
import { damaged } from "../failures.ts";

const X5CHAIN = 33;
const VERSION_TAG = 0xa0;
const ATTRIBUTES = { commonName: "550403", organization: "55040a", unit: "55040b", country: "550406" };
/** TeletexString and BMPString. The other string types are UTF-8 or part of it. */
const ENCODINGS: Record<number, string> = { 20: "latin1", 30: "utf-16be" };

export type Name = { [Attribute in keyof typeof ATTRIBUTES]?: string };

export interface Signature {
  /** Both sets of headers. The protected ones win. */
  headers: JsonObject;
  protectedBytes: Uint8Array;
  value: Uint8Array;
  /** The signer's certificate from its serial number on: algorithm, issuer, validity, subject. */
  certificate: DerElement[];
  subject: Name;
}

export function nameOf(name: DerElement | undefined): Name {
  const attributes = childrenOf(name).flatMap(childrenOf).map(childrenOf);
  return Object.fromEntries(
    Object.entries(ATTRIBUTES).map(([key, oid]) => {
      const value = attributes.find(([type]) => type?.content.length === 3 && hex(type.content) === oid)?.[1];
      return [key, value && textOf(new TextDecoder(ENCODINGS[value.tag]).decode(value.content))];
    }),
  );
}

export function readSignature(bytes: Uint8Array): Signature {
  const [protectedBytes, unprotected, , value] = listOf(decodeCbor(bytes));
  if (!(protectedBytes instanceof Uint8Array && value instanceof Uint8Array)) throw damaged("signature");
  const signed = fieldsOf(protectedBytes.length > 0 && decodeCbor(protectedBytes));
  const unsigned = fieldsOf(unprotected);
  const [der] = listOf(signed[X5CHAIN] ?? signed.x5chain ?? unsigned[X5CHAIN] ?? unsigned.x5chain);
  if (!(der instanceof Uint8Array)) throw damaged("signature");
  const fields = descend(der, 0, 0);
  const certificate = fields.slice(fields[0]?.tag === VERSION_TAG ? 1 : 0);
  return { headers: { ...unsigned, ...signed }, protectedBytes, value, certificate, subject: nameOf(certificate[4]) };
}
