import { concat } from "../../../core/bytes.ts";
import { bytesOf, hex, latin1 } from "../encodings/bytes.ts";
import { childrenOf, type DerElement, descend } from "../encodings/der.ts";
import { fieldsOf, listOf } from "../encodings/values.ts";
import type { Manifest } from "../store/manifests.ts";
import { nameOf } from "../store/signature.ts";

const ALGORITHM_HEADER = 1;
/** COSE's numbers, with the official reader's names. */
const ALGORITHMS = new Map<unknown, string>([
  [-7, "Es256"],
  [-35, "Es384"],
  [-36, "Es512"],
  [-37, "Ps256"],
  [-38, "Ps384"],
  [-39, "Ps512"],
  [-8, "Ed25519"],
  [-19, "Ed25519"],
]);
const DIGESTS: Record<string, string> = {
  "608648016503040201": "SHA-256",
  "608648016503040202": "SHA-384",
  "608648016503040203": "SHA-512",
};
const UTC_TIME = 0x17;
const OBJECT_ID = 6;
const MAX_SERIAL_BYTES = 32;

/** UTCTime or GeneralizedTime, as RFC 3339. */
function timeOf(element: DerElement | undefined): string | undefined {
  const digits = element ? latin1(element.content.subarray(0, 14)) : "";
  const century = element?.tag !== UTC_TIME ? "" : digits < "50" ? "20" : "19";
  const [, year, month, day, ...time] = /^(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)/.exec(century + digits) ?? [];
  return year && `${year}-${month}-${day}T${time.join(":")}+00:00`;
}

/** In CBOR's shortest form, as the bytes that were stamped have it. */
function byteString(bytes: Uint8Array): Uint8Array {
  const { length } = bytes;
  if (length < 24) return concat([Uint8Array.of(0x40 + length), bytes]);
  const widthCode = length < 2 ** 8 ? 0 : length < 2 ** 16 ? 1 : 2;
  const size = [24, 16, 8, 0].slice(-(2 ** widthCode)).map((shift) => length >> shift);
  return concat([Uint8Array.of(0x58 + widthCode, ...size), bytes]);
}

/** COSE's Sig_structure. A first-version stamp covers the claim, a second-version one the signature. */
function stampedBytes({ claimBytes, signature }: Manifest): Uint8Array<ArrayBuffer> {
  const payload = signature.headers.sigTst2 ? byteString(signature.value) : claimBytes;
  const fields = [signature.protectedBytes, new Uint8Array(), payload].map(byteString);
  return concat([bytesOf("\x84\x70CounterSignature"), ...fields]);
}

/** The fields of RFC 3161's TSTInfo, from a token or from the response that wraps one. */
function stampInfo(stamp: Uint8Array): DerElement[] {
  const outer = descend(stamp, 0);
  const [, signedData] = outer[0]?.tag === OBJECT_ID ? outer : childrenOf(outer[1]);
  const [, , encapsulated] = childrenOf(childrenOf(signedData)[0]);
  const [octets] = childrenOf(childrenOf(encapsulated)[1]);
  return childrenOf(childrenOf(octets)[0]);
}

async function timeStampOf(manifest: Manifest): Promise<{ signedAt?: string; timeStampProblem?: string }> {
  const { sigTst2, sigTst } = manifest.signature.headers;
  const { val: stamp } = fieldsOf(listOf(fieldsOf(sigTst2 ?? sigTst).tstTokens)[0]);
  if (!(stamp instanceof Uint8Array)) return {};
  try {
    const [, , imprint, , time] = stampInfo(stamp);
    const [algorithm, stamped] = childrenOf(imprint);
    const [oid] = childrenOf(algorithm);
    const digest = await crypto.subtle.digest((oid && DIGESTS[hex(oid.content)]) ?? "", stampedBytes(manifest));
    if (stamped && hex(stamped.content) === hex(new Uint8Array(digest))) return { signedAt: timeOf(time) };
    return { timeStampProblem: "The time stamp was made for other content." };
  } catch {
    return { timeStampProblem: "The time stamp could not be read." };
  }
}

/** What the signature says of itself. */
export async function signerOf(manifest: Manifest) {
  const { headers, certificate, subject } = manifest.signature;
  const [serial, , issuer, validity] = certificate;
  const [validFrom, validUntil] = childrenOf(validity).slice(0, 2).map(timeOf);
  const { signedAt, timeStampProblem } = await timeStampOf(manifest);
  return {
    signatureAlg: ALGORITHMS.get(headers[ALGORITHM_HEADER]) ?? null,
    signedAt: signedAt ?? null,
    timeStampProblem,
    certificate: {
      subject,
      issuer: nameOf(issuer),
      serialNumber: serial && hex(serial.content.subarray(0, MAX_SERIAL_BYTES)),
      validFrom,
      validUntil,
    },
  };
}
