// Builds manifest stores and image containers from the specifications, apart from the code that reads them.
import { X509Certificate } from "node:crypto";
import { readFileSync } from "node:fs";
import { brotliCompressSync, constants } from "node:zlib";
import { encode, Tagged } from "cborg";
import { projectPath } from "../support/files.js";

export const sample = (name) => readFileSync(projectPath(`examples/images/${name}`));
export const ROOT_PEM = sample("sample-root.pem").toString();
export const ROOT_DER = new X509Certificate(ROOT_PEM).raw;
export const AI_SOURCE = "http://cv.iptc.org/newscodes/digitalsourcetype/trainedAlgorithmicMedia";
export const REMOTE_URL = "https://manifests.example/m?a=1&b=2";
export const XMP = `<?xpacket begin=""?><x:xmpmeta><rdf:Description dcterms:provenance="${REMOTE_URL.replace("&", "&amp;")}"/></x:xmpmeta>`;

export const join = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part, "latin1")));
export const be = (value, size) => Buffer.from(value.toString(16).padStart(size * 2, "0"), "hex");
const le = (value, size) => be(value, size).reverse();
const slices = (bytes, size) =>
  Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) => bytes.subarray(i * size, (i + 1) * size));

export const box = (type, ...parts) => join(be(join(...parts).length + 8, 4), type, ...parts);
export const extended = (bytes) => join(be(1, 4), bytes.subarray(4, 8), be(bytes.length + 8, 8), bytes.subarray(8));

export function superbox(type, label, ...boxes) {
  const uuid = join(type, Buffer.from("00110010800000aa00389b71", "hex"));
  return box("jumb", box("jumd", uuid, [3], label, [0]), ...boxes);
}

/** Its signature is blank. `assertions` are listed in the claim, `unlisted` ones only stored. */
export function manifest({
  label = "urn:c2pa:a",
  type = "c2ma",
  title = "Made",
  assertions = {},
  unlisted = {},
  cose,
} = {}) {
  const stored = Object.entries({ ...assertions, ...unlisted }).map(([name, data]) =>
    superbox("cbor", name, box("cbor", Buffer.isBuffer(data) ? data : encode(data))),
  );
  const claim = {
    "dc:title": title,
    claim_generator_info: { name: "Maker", version: "2" },
    created_assertions: Object.keys(assertions).map((name) => ({ url: `self#jumbf=c2pa.assertions/${name}` })),
  };
  const headers = cose ?? [encode(new Map().set(1, -7).set(33, ROOT_DER)), {}];
  return superbox(
    type,
    label,
    superbox("c2as", "c2pa.assertions", ...stored),
    superbox("c2cl", "c2pa.claim.v2", box("cbor", encode(claim))),
    superbox("c2cs", "c2pa.signature", box("cbor", encode(new Tagged(18, [...headers, null, new Uint8Array(64)])))),
  );
}

export function compressed(bytes, label = "urn:c2pa:a") {
  const params = { [constants.BROTLI_PARAM_QUALITY]: 2 };
  return superbox("c2cm", label, box("brob", brotliCompressSync(bytes, { params })));
}

export const store = (...manifests) => superbox("c2pa", "c2pa", ...manifests);
export const parent = (label) => ({
  "c2pa.ingredient.v3": { relationship: "parentOf", activeManifest: { url: `self#jumbf=/c2pa/${label}` } },
});

export const segment = (marker, ...parts) => join([0xff, marker], be(join(...parts).length + 2, 2), ...parts);
export const jpeg = (...segments) => join([0xff, 0xd8], ...segments, segment(0xda, [0]), [1, 2, 3, 0xff, 0xd9]);

export function app11(jumbf, { size = 60_000, id = 1 } = {}) {
  const header = jumbf.subarray(0, jumbf.readUInt32BE() === 1 ? 16 : 8);
  const parts = slices(jumbf.subarray(header.length), size);
  return join(...parts.map((part, i) => segment(0xeb, "JP", be(id, 2), be(i + 1, 4), header, part)));
}

export const signedJpeg = (...manifests) => jpeg(app11(store(...manifests)));

export const pngChunk = (type, data = "") => join(be(data.length, 4), type, data, be(0, 4));
export const png = (...chunks) =>
  join("\x89PNG\r\n\x1a\n", pngChunk("IHDR", Buffer.alloc(13)), ...chunks, pngChunk("IEND"));

export function webp(chunks) {
  const framed = Object.entries(chunks).map(([id, data]) =>
    join(id, le(data.length, 4), data, Buffer.alloc(data.length % 2)),
  );
  return join("RIFF", le(join(...framed).length + 4, 4), "WEBP", ...framed);
}

export const gifBlocks = (data) => join(...slices(join(data), 255).map((part) => join([part.length], part)), [0]);
export const gif = (application, body) =>
  join(
    "GIF89a",
    [1, 0, 1, 0, 0x80, 0, 0],
    Buffer.alloc(6),
    [0x21, 0xfe],
    gifBlocks("note"),
    [0x21, 0xff, 11],
    application,
    body,
    ",;",
  );

/** Two pages, the second holding the tag. */
export function tiff(tag, data, { order = "II", big = false } = {}) {
  const number = order === "II" ? le : be;
  const word = big ? 8 : 4;
  const directory = (id, length, value, next) =>
    join(number(1, big ? 8 : 2), number(id, 2), number(7, 2), ...[length, value, next].map((n) => number(n, word)));
  const size = directory(0, 0, 0, 0).length;
  const header = join(order, number(big ? 43 : 42, 2), big ? join(number(8, 2), [0, 0]) : "", number(2 * word, word));
  const second = header.length + size;
  return join(header, directory(256, 1, 1, second), directory(tag, data.length, second + size, 0), data);
}

export const c2paBox = (purpose, data) =>
  box("uuid", Buffer.from("d8fec3d61b0e483c92975828877ec481", "hex"), be(0, 4), purpose, [0], be(0, 8), data);
export const bmff = (brand, ...boxes) => join(box("ftyp", brand, be(0, 4), "mif1"), ...boxes);
export const META = box("meta", be(0, 4));

export function avifWithXmpItem(xmp) {
  const info = box(
    "iinf",
    be(0, 4),
    be(1, 2),
    box("infe", [2, 0, 0, 0], be(7, 2), be(0, 2), "mime\0application/rdf+xml\0"),
  );
  const location = (at) =>
    box("iloc", be(0, 4), [0x44, 0], be(1, 2), be(7, 2), be(0, 2), be(1, 2), be(at, 4), be(xmp.length, 4));
  const head = (at) => bmff("avif", box("meta", be(0, 4), location(at), info));
  return join(head(head(0).length + 14), box("mdat", "pixels", xmp));
}

export const svg = (inside, attributes = 'xmlns:c2pa="http://c2pa.org/manifest"') =>
  join(`<svg xmlns="http://www.w3.org/2000/svg" ${attributes}><metadata>${inside}</metadata></svg>`);

const STORE = store(manifest());
const BASE64 = STORE.toString("base64");

/** Name, format, and a file whose active manifest is titled "Made". */
export const LAYOUTS = [
  ["JPEG, in many segments", "jpeg", jpeg(app11(STORE, { size: 100 }))],
  ["JPEG, with an extended box size", "jpeg", jpeg(app11(extended(STORE), { size: 100 }))],
  ["JPEG, after a two-byte APP11", "jpeg", jpeg(segment(0xeb), segment(0xeb, "JP"), app11(STORE))],
  [
    "JPEG, after fill bytes and other JUMBF",
    "jpeg",
    jpeg([0xff, 0xff], app11(superbox("json", "x"), { id: 2 }), app11(STORE)),
  ],
  ["PNG, before the pixels", "png", png(pngChunk("caBX", STORE), pngChunk("IDAT", "x"))],
  ["PNG, after the pixels", "png", png(...Array(20).fill(pngChunk("IDAT", "xyz")), pngChunk("caBX", STORE))],
  ["WebP, after an odd chunk", "webp", webp({ "VP8 ": "odd", C2PA: STORE })],
  ["GIF", "gif", gif("C2PA_GIF\x01\0\0", gifBlocks(STORE))],
  ...["II", "MM"].flatMap((order) =>
    [false, true].map((big) => [`${big ? "BigTIFF" : "TIFF"}, ${order}`, "tiff", tiff(0xcd41, STORE, { order, big })]),
  ),
  ["AVIF, with padding", "avif", bmff("avif", c2paBox("manifest", join(STORE, Buffer.alloc(9))), META, box("mdat"))],
  [
    "HEIC, with extended sizes",
    "heic",
    bmff("heic", extended(META), extended(c2paBox("manifest", STORE)), box("mdat")),
  ],
  [
    "HEIF, with an update at the end",
    "heif",
    bmff(
      "mif1",
      c2paBox("original", store(manifest({ label: "old", title: "Old" }))),
      META,
      box("mdat", "pixels"),
      c2paBox("update", store(manifest({ type: "c2um", assertions: parent("old") }))),
    ),
  ],
  ["SVG", "svg+xml", svg(`<c2pa:manifest>${BASE64}</c2pa:manifest>`)],
  [
    "SVG, with a BOM, a comment, CRLF and another prefix",
    "svg+xml",
    join(
      '\xef\xbb\xbf<?xml version="1.0"?>\r\n<!-- <p:manifest>AAAA</p:manifest> -->\r\n',
      svg(`<p:manifest>\r\n${BASE64.replace(/.{64}/g, "$&\r\n")}</p:manifest>`, "xmlns:p='http://c2pa.org/manifest'"),
    ),
  ],
];
