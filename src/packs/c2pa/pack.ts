import { z } from "zod";
import { pathPatterns } from "../../core/config-fields.ts";
import { inputOf } from "../../core/json.ts";
import type { Pack } from "../../core/pack.ts";
import { CURSOR } from "../../core/paging.ts";
import type { ToolSpec } from "../../core/tool.ts";
import type { Anchors, C2paSettings } from "./settings.ts";

const CERTIFICATE = /-----BEGIN CERTIFICATE-----[A-Za-z\d+/=\s]+-----END CERTIFICATE-----/g;

const certificates = z
  .array(
    z
      .string()
      .max(1_000_000)
      .regex(RegExp(CERTIFICATE.source), "Give the PEM text itself, from -----BEGIN CERTIFICATE----- to its END line")
      .refine((text) => !text.includes("PRIVATE KEY"), "Remove the private key: this text is sent to browsers"),
  )
  .max(500);

const options = z.strictObject({
  verify: z
    .boolean()
    .default(true)
    .describe(
      "Whether to serve the verifier, which is 9 MB of WebAssembly that loads on demand. With `false`, agents can neither verify images nor read compressed manifests.",
    ),
  trustAnchors: certificates
    .optional()
    .describe("Certificates, as PEM text, whose signers count as trusted. Without any, `signerTrusted` is false."),
  timeStampAnchors: certificates.optional().describe("Certificates, as PEM text, of trusted time-stamp authorities."),
  withCookies: pathPatterns
    .optional()
    .describe(
      "Path patterns for images that are read with the visitor's cookies. Other images are read without cookies.",
    ),
});

const scan: ToolSpec = {
  name: "scan_images_c2pa",
  description: "Lists the Content Credentials (C2PA) of this page's images: tool, signer, AI use. Does not verify.",
  inputSchema: inputOf({ cursor: CURSOR }),
  effect: "read",
  runs: "page",
  // Fifty summaries with every text at its limit. A usual one takes 300 characters.
  maxChars: 120_000,
};

const inspect: ToolSpec = {
  name: "inspect_image_c2pa",
  description: "Reads one image's Content Credentials (C2PA): edits, ingredients, author, signer.",
  inputSchema: inputOf(
    {
      src: { type: "string", description: "URL of an image on this page or site" },
      verify: { type: "boolean", description: "Check the signature (slower)" },
      cursor: CURSOR,
    },
    ["src"],
  ),
  effect: "read",
  runs: "page",
  maxChars: 16_000,
};

/** Trust lists carry comments between their certificates. */
const bundle = (texts: string[] = []) => texts.flatMap((text) => text.match(CERTIFICATE) ?? []).join("\n");

export const c2pa: Pack<z.infer<typeof options>, C2paSettings> = {
  id: "c2pa",
  summary: "Reads the Content Credentials of a page's images, and verifies them on request, in the visitor's browser.",
  options,
  plan({ verify, trustAnchors, timeStampAnchors, withCookies }) {
    const data: Anchors = { signers: bundle(trustAnchors), timeStamps: bundle(timeStampAnchors) };
    return {
      tools: [scan, verify ? { ...inspect, data } : inspect],
      settings: withCookies && { withCookies },
      withoutBinaries: !verify,
    };
  },
};
