// Makes examples/images with the official C2PA builder. Needs openssl and a built project.
// The keys exist only while it runs, so each run replaces the root certificate and every image.
import { execFileSync } from "node:child_process";
import { sign, X509Certificate } from "node:crypto";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { encode, Tagged } from "cborg";
import { build } from "esbuild";
import { launchChromium } from "../dist/node/browser/chromium.js";
import { aurora, dusk, morning } from "./c2pa-pictures.js";

const OUT = "examples/images";
const SIGNATURE_BYTES = 1500;
const SOURCE_TYPES = "http://cv.iptc.org/newscodes/digitalsourcetype/";

const created = (type, description) => ({
  action: "c2pa.created",
  digitalSourceType: SOURCE_TYPES + type,
  description,
});

const IMAGES = [
  {
    file: "hills.jpg",
    type: "image/jpeg",
    title: "Hills in the morning",
    svg: morning,
    action: created("algorithmicMedia", "Drawn by a script"),
  },
  {
    file: "hills-at-dusk.jpg",
    type: "image/jpeg",
    title: "Hills at dusk",
    svg: dusk,
    parent: "hills.jpg",
    action: { action: "c2pa.edited", description: "Recoloured, and the sun lowered" },
  },
  {
    file: "aurora-ai-sample.webp",
    type: "image/webp",
    title: "Aurora (sample of an AI label)",
    svg: aurora,
    action: created("trainedAlgorithmicMedia", "A sample of the AI label. A script drew this picture."),
  },
];

function makeCredentials() {
  const folder = mkdtempSync(join(tmpdir(), "c2pa-keys-"));
  const certify = (name, commonName, extensions, issuer = []) => {
    const request = `req -x509 -config /dev/null -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 18262`;
    const args = [
      ...`${request} -keyout ${name}.key -out ${name}.pem`.split(" "),
      ...["-subj", `/O=Toolfront Samples/OU=For testing only/CN=${commonName}`, ...issuer],
      ...[...extensions, "subjectKeyIdentifier=hash"].flatMap((extension) => ["-addext", extension]),
    ];
    execFileSync("openssl", args, { cwd: folder, stdio: "pipe" });
  };
  try {
    certify("root", "Toolfront Sample Root", ["basicConstraints=critical,CA:TRUE", "keyUsage=critical,keyCertSign"]);
    const signerExtensions = [
      "basicConstraints=critical,CA:FALSE",
      "keyUsage=critical,digitalSignature",
      // C2PA claim signing, and e-mail protection for readers older than that usage.
      "extendedKeyUsage=1.3.6.1.4.1.62558.2.1,emailProtection",
      "authorityKeyIdentifier=keyid",
    ];
    certify("signer", "Toolfront Sample Signer", signerExtensions, ["-CA", "root.pem", "-CAkey", "root.key"]);
    copyFileSync(join(folder, "root.pem"), join(OUT, "sample-root.pem"));
    const read = (file) => readFileSync(join(folder, file));
    return { key: read("signer.key"), certificate: new X509Certificate(read("signer.pem")).raw };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The builder wants a whole COSE_Sign1 (RFC 9052) that fills the room it reserved. */
function signClaim(claim, { key, certificate }) {
  const [algorithm, es256, x5chain] = [1, -7, 33];
  const header = encode(new Map().set(algorithm, es256).set(x5chain, certificate));
  const signed = encode(["Signature1", header, new Uint8Array(), claim]);
  const signature = sign("sha256", signed, { key, dsaEncoding: "ieee-p1363" });
  const padded = (size) => encode(new Tagged(18, [header, { pad: new Uint8Array(size) }, null, signature]));
  return padded(256 + SIGNATURE_BYTES - padded(256).length);
}

/** Runs in the page: the builder reads files through an API that only browsers have. */
async function drawAndSign({ images, reserveSize }) {
  const { createC2pa, Builder, Context } = await import("/sdk.js");
  const c2pa = await createC2pa({ wasmSrc: "/c2pa.wasm" });
  const context = new Context({ builder: { thumbnail: { enabled: false } } });
  const signer = {
    alg: "es256",
    reserveSize: async () => reserveSize,
    sign: async (claim) => Uint8Array.from(await window.signClaim([...claim])),
  };
  const signed = {};
  for (const { file, type, title, svg, parent, action } of images) {
    const picture = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
    await picture.decode();
    const canvas = new OffscreenCanvas(picture.width, picture.height);
    canvas.getContext("2d").drawImage(picture, 0, 0);
    const definition = { title, claim_generator_info: [{ name: "Toolfront Samples", version: "1.0" }] };
    const builder = await Builder.fromDefinition(c2pa, definition, context);
    if (parent) {
      await builder.setIntent("edit");
      const ingredient = { title: parent, relationship: "parentOf" };
      await builder.addIngredientFromBlob(ingredient, type, new Blob([signed[parent]]));
    }
    await builder.addAction(action);
    await builder.addAssertion("cawg.metadata", {
      "@context": { dc: "http://purl.org/dc/elements/1.1/" },
      "dc:creator": ["The Toolfront project"],
    });
    signed[file] = await builder.sign(signer, type, await canvas.convertToBlob({ type, quality: 0.88 }));
  }
  return Object.entries(signed).map(([file, bytes]) => [file, [...bytes]]);
}

const credentials = makeCredentials();
const sdk = await build({ entryPoints: ["@contentauth/c2pa-web"], bundle: true, format: "esm", write: false });
const files = {
  "/": { contentType: "text/html", body: "" },
  "/sdk.js": { contentType: "text/javascript", body: sdk.outputFiles[0].text },
  "/c2pa.wasm": {
    contentType: "application/wasm",
    path: fileURLToPath(import.meta.resolve("@contentauth/c2pa-web/resources/c2pa.wasm")),
  },
};
const browser = await launchChromium({ webmcp: false }, { chromiumSandbox: false });
try {
  const page = await browser.newPage();
  await page.route("**", (route) => route.fulfill(files[new URL(route.request().url()).pathname] ?? { status: 404 }));
  await page.exposeFunction("signClaim", (claim) => [...signClaim(Uint8Array.from(claim), credentials)]);
  await page.goto("http://localhost/");
  for (const [file, bytes] of await page.evaluate(drawAndSign, { images: IMAGES, reserveSize: SIGNATURE_BYTES })) {
    writeFileSync(join(OUT, file), Uint8Array.from(bytes));
    console.log(`${file}: ${bytes.length} bytes`);
  }
} finally {
  await browser.close();
}
