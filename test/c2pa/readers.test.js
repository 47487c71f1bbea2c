import { readFileSync } from "node:fs";
import { encode } from "cborg";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { memorySource } from "../../src/packs/c2pa/containers/reader.ts";
import { describeManifest } from "../../src/packs/c2pa/details/describe.ts";
import { decodeCbor } from "../../src/packs/c2pa/encodings/cbor.ts";
import { c2pa } from "../../src/packs/c2pa/pack.ts";
import { readCredentials, summaryOf } from "../../src/packs/c2pa/store/summary.ts";
import { hasShared, sharedPath } from "../support/shared.js";
import * as made from "./files.js";

const { join, be, jpeg, segment, png, pngChunk, manifest, signedJpeg, XMP, AI_SOURCE, ROOT_DER } = made;
const read = (bytes) => readCredentials(memorySource(bytes));
const summary = async (bytes) => summaryOf(await read(bytes));
const details = async (bytes) => Promise.all((await read(bytes)).manifests.map(describeManifest));
const actions = (...list) => ({ "c2pa.actions.v2": { actions: list } });
const AI = actions({ action: "c2pa.created", digitalSourceType: AI_SOURCE });

describe("containers", () => {
  test.each(made.LAYOUTS)("finds the store in %s", async (_, format, file) => {
    expect(await summary(file)).toMatchObject({
      hasC2pa: true,
      format: `image/${format}`,
      title: "Made",
      claimGenerator: "Maker/2",
      signedBy: "Toolfront Samples",
    });
  });

  test("a two-byte APP11 segment is no credentials, and no error", async () => {
    for (const short of [segment(0xeb), segment(0xeb, "JP")]) {
      expect(await summary(jpeg(short))).toMatchObject({ hasC2pa: false, credentials: "none" });
    }
  });

  const gifTrailer = join(
    [1],
    Array.from({ length: 256 }, (_, i) => 255 - i),
    [0],
  );
  test.each([
    ["JPEG", jpeg(segment(0xe1, "http://ns.adobe.com/xap/1.0/\0", XMP))],
    ["PNG", png(pngChunk("IDAT", "x"), pngChunk("iTXt", `XML:com.adobe.xmp\0\0\0\0\0${XMP}`))],
    ["WebP", made.webp({ "VP8 ": "x", "XMP ": XMP })],
    ["GIF", made.gif("XMP DataXMP", join(XMP, gifTrailer))],
    ["GIF, in blocks", made.gif("XMP DataXMP", made.gifBlocks(XMP.padStart(300)))],
    ["TIFF", made.tiff(700, XMP)],
    ["AVIF", made.avifWithXmpItem(XMP)],
    ["SVG", made.svg(`<dcterms:provenance>${made.REMOTE_URL}</dcterms:provenance>`)],
  ])("reports a manifest that the XMP of a %s only links to as remote", async (_, file) => {
    expect(await summary(file)).toMatchObject({
      hasC2pa: false,
      credentials: "remote",
      remoteManifestUrl: made.REMOTE_URL,
    });
  });

  test("a page with an inline SVG is not an image", async () => {
    await expect(read(join("<!DOCTYPE html><svg></svg>"))).rejects.toMatchObject({ code: "unsupported_format" });
  });
});

describe("manifests", () => {
  test("AI use counts in an ingredient, but not in a manifest or assertion that nothing lists", async () => {
    const old = manifest({ label: "old", assertions: AI });
    const declares = async (...manifests) => (await summary(signedJpeg(...manifests))).aiGenerated;
    expect(await declares(old, manifest({ assertions: made.parent("old") }))).toBe(true);
    expect(await declares(old, manifest())).toBe(false);
    expect(await declares(manifest({ assertions: { "c2pa.ai-disclosure": { modelType: "c2pa.types.model" } } }))).toBe(
      true,
    );
    expect(await declares(manifest({ unlisted: AI }))).toBe(false);
    expect(await declares(made.superbox("c2ma", "old"), manifest({ assertions: made.parent("old") }))).toBe(null);
  });

  test("the certificate is found under either label, in either header", async () => {
    for (const label of [33, "x5chain"]) {
      const chain = new Map([[label, [ROOT_DER, ROOT_DER]]]);
      for (const cose of [
        [encode(chain), {}],
        [new Uint8Array(), chain],
      ]) {
        expect((await summary(signedJpeg(manifest({ cose })))).signedBy).toBe("Toolfront Samples");
      }
    }
  });

  test("actions take templates, agents and ingredients; metadata gives no location", async () => {
    const assertions = {
      "c2pa.actions.v2": {
        softwareAgents: [{ name: "Brush", version: "3" }],
        templates: [
          { action: "*", softwareAgentIndex: 0 },
          { action: "c2pa.placed", digitalSourceType: AI_SOURCE },
        ],
        actions: [
          {
            action: "c2pa.placed",
            parameters: { ingredients: [{ url: "self#jumbf=c2pa.assertions/c2pa.ingredient__1" }] },
          },
        ],
      },
      "c2pa.ingredient__1": { "dc:title": "Sky", validationStatus: [{ code: "claimSignature.mismatch" }] },
      "c2pa.metadata": { "tiff:Make": "Pinhole", "exif:GPSLatitude": "39,21.102N", "dc:creator": { "@list": ["A"] } },
    };
    const [found] = await details(signedJpeg(manifest({ type: "c2um", assertions })));
    expect(found).toMatchObject({
      isUpdate: true,
      authors: ["A"],
      cameraMake: "Pinhole",
      actions: [{ softwareAgent: "Brush/3", digitalSourceType: "trainedAlgorithmicMedia", ingredients: ["Sky"] }],
      ingredients: [{ title: "Sky", recordedFailureCodes: ["claimSignature.mismatch"] }],
    });
    expect(JSON.stringify(found)).not.toContain("39,21");
  });

  test("text is one short line with nothing hidden in it", async () => {
    const { title } = await summary(signedJpeg(manifest({ title: `a\n\u202eb\u{e0041}${"c".repeat(5000)}` })));
    expect(title).toBe(`a b ${"c".repeat(195)}…`);
  });

  test("CBOR decodes as a library encodes it", () => {
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 4 },
        fc.oneof(
          fc.integer(),
          fc.maxSafeNat(),
          fc.boolean(),
          fc.constant(null),
          fc.uint8Array(),
          fc.string({ unit: "grapheme" }),
        ),
        fc.array(tie("value")),
        fc.dictionary(fc.string(), tie("value")),
      ),
    }));
    const roundTrip = (item) => {
      expect(encode(decodeCbor(new Uint8Array(encode(item))))).toEqual(encode(item));
    };
    fc.assert(fc.property(value, roundTrip), { seed: 6, numRuns: 200 });
  });

  test("CBOR of indefinite length, with tags and floats, is read", () => {
    const bytes = Buffer.from(
      "bf 6161 9f f93c00 c0 7f 6162 6163 ff ff 6164 5f 4101 4102 ff ff".replaceAll(" ", ""),
      "hex",
    );
    expect(decodeCbor(bytes)).toEqual({ a: [null, "bc"], d: Uint8Array.of(1, 2) });
  });
});

describe("limits", () => {
  const withAssertion = (cbor) => signedJpeg(manifest({ assertions: { "c2pa.actions": cbor } }));
  const manyElements = join([0x30, 0x82], be(4000, 2), Buffer.alloc(4000));
  const loopedTiff = join("II*\0", [8, 0, 0, 0], [0, 0], [8, 0, 0, 0]);
  test.each([
    ["32 levels of CBOR", withAssertion(Buffer.alloc(1e5, 0x81))],
    ["100000 CBOR items", withAssertion(join([0x9f], Buffer.alloc(2e5)))],
    ["1000 DER elements", signedJpeg(manifest({ cose: [new Uint8Array(), { x5chain: manyElements }] }))],
    ["1000 manifests", signedJpeg(...Array(1001).fill(made.superbox("c2ma", "m")))],
    ["10000 boxes", signedJpeg(...Array(10_001).fill(made.box("free")))],
    ["33554432 bytes of metadata", png(join(be(2 ** 31, 4), "caBX"))],
    ["300000 segments", jpeg(Buffer.alloc(4e5, 0xff))],
    ["structure is damaged", loopedTiff],
  ])("%s", async (message, file) => {
    const failure = await summary(file).then(
      ({ manifestError }) => manifestError,
      (error) => error,
    );
    expect(failure.message).toContain(message);
  });
});

describe("damaged files", () => {
  const stamped = hasShared
    ? ["adobe-20220124-C.jpg", "CACA.jpg"].map((name) => readFileSync(sharedPath(`c2pa/${name}`)))
    : [];
  const files = [...made.LAYOUTS.map(([, , file]) => file), made.sample("hills-at-dusk.jpg").subarray(0, 12_000)];
  const edits = fc.array(fc.tuple(fc.nat(), fc.oneof(fc.constantFrom(0, 1, 0x7f, 0x80, 0xff), fc.nat(255))), {
    minLength: 1,
    maxLength: 6,
  });

  function altered(original, changes) {
    const bytes = Buffer.from(original);
    for (const [at, value] of changes) bytes[at % bytes.length] = value;
    return bytes;
  }

  /** Steps stand for time: a reader takes no more of them than the file has bytes. */
  async function outcome(bytes) {
    let steps = 0;
    const { size, read } = memorySource(bytes);
    const counted = (offset, length) =>
      ++steps > bytes.length + 20 ? expect.fail("Too many steps") : read(offset, length);
    let errors;
    let result;
    try {
      const credentials = await readCredentials({ size, read: counted });
      result = summaryOf(credentials);
      errors = (await Promise.all(credentials.manifests.map(describeManifest))).flatMap(({ error }) => error ?? []);
    } catch (error) {
      errors = [error];
    }
    for (const { code, message } of errors) expect(code, message).toMatch(/^(malformed|too_large|unsupported_format)$/);
    return result;
  }

  test("a file cut anywhere gives its credentials or a clear error, never 'none'", async () => {
    const cut = async (file, at) => {
      expect((await outcome(file.subarray(0, at % file.length)))?.credentials).not.toBe("none");
    };
    await fc.assert(fc.asyncProperty(fc.constantFrom(...files), fc.nat(), cut), { seed: 6, numRuns: 1500 });
  });

  test("an altered file gives a result or a clear error", async () => {
    const starts = [...files, made.avifWithXmpItem(XMP)];
    const check = async (file, changes, inHead) =>
      void (await outcome(
        altered(
          file,
          changes.map(([at, value]) => [inHead ? at % 120 : at, value]),
        ),
      ));
    await fc.assert(fc.asyncProperty(fc.constantFrom(...starts), edits, fc.boolean(), check), {
      seed: 6,
      numRuns: 1500,
    });
  });

  test("a cut or altered certificate gives a result or a clear error", async () => {
    const check = async (changes, length) => {
      const x5chain = altered(ROOT_DER, changes).subarray(0, length);
      expect((await outcome(signedJpeg(manifest({ cose: [new Uint8Array(), { x5chain }] })))).hasC2pa).toBe(true);
    };
    await fc.assert(fc.asyncProperty(edits, fc.nat(ROOT_DER.length * 4), check), { seed: 6, numRuns: 400 });
  });

  test.skipIf(!hasShared)("an altered time stamp of either version loses at most the time", async () => {
    const check = async (file, changes) => {
      const start = file.lastIndexOf("tstTokens") + 20;
      const [active] = await details(
        altered(
          file,
          changes.map(([at, value]) => [start + (at % 300), value]),
        ),
      );
      expect(active.signedAt ?? active.timeStampProblem ?? active.certificate.subject.commonName).toBeTypeOf("string");
    };
    await fc.assert(fc.asyncProperty(fc.constantFrom(...stamped), edits, check), { seed: 6, numRuns: 100 });
  });
});

test("trust anchors must be certificates, with no key among them", () => {
  const problem = (anchor) => c2pa.options.safeParse({ trustAnchors: [anchor] }).error?.issues[0].message;
  expect(problem(`# Our root\r\n${made.ROOT_PEM.replaceAll("\n", "\r\n")}`)).toBeUndefined();
  expect(problem("https://example.com/anchors.pem")).toContain("PEM text itself");
  expect(problem(`${made.ROOT_PEM}-----BEGIN PRIVATE KEY-----`)).toContain("private key");
});
