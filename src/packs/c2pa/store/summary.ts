import { findMetadata } from "../containers/find-metadata.ts";
import type { ByteSource } from "../containers/reader.ts";
import { MAX_DEPTH } from "../encodings/cbor.ts";
import { fieldsOf, listOf, textOf } from "../encodings/values.ts";
import { failureOf } from "../failures.ts";
import {
  dataOfKind,
  INGREDIENT,
  type Manifest,
  manifestLabelOf,
  readManifests,
  type StoredManifest,
} from "./manifests.ts";

export const MAX_SHOWN_URL = 500;
/** IPTC's and C2PA's source types for what a generative model made, wholly or in part. */
const AI_SOURCE = /(trainedAlgorithmic(Media|Data)|compositeSynthetic)\/?$/i;
/** Since C2PA 2.4. It describes the model, so it is only there if one was used. */
const AI_DISCLOSURE = /^c2pa\.ai-disclosure\b/;
const PROVENANCE = /[\s<]dcterms:provenance(?:\s*=\s*["']|\s+rdf:resource=["']|>\s*)(https?:[^\s"'<]+)/;

export interface Credentials {
  format: string;
  /** `remote` is a file that only names where its manifest is. */
  credentials: "embedded" | "remote" | "none";
  remoteManifestUrl?: string;
  manifests: StoredManifest[];
}

function remoteUrlOf(xmp = "", linkHeader = ""): string | undefined {
  const linked = /<([^<>]+)>[^,<]*\brel="?c2pa-manifest/i.exec(linkHeader)?.[1];
  return textOf(PROVENANCE.exec(xmp)?.[1]?.replaceAll("&amp;", "&") ?? linked, MAX_SHOWN_URL);
}

export async function readCredentials(source: ByteSource): Promise<Credentials> {
  const { format, stores, xmp } = await findMetadata(source);
  if (stores?.length) {
    const manifests = await readManifests(stores).catch((error) => [{ label: "", ...failureOf(error) }]);
    return { format, credentials: "embedded", manifests };
  }
  const remoteManifestUrl = remoteUrlOf(xmp, source.linkHeader);
  return { format, credentials: remoteManifestUrl ? "remote" : "none", remoteManifestUrl, manifests: [] };
}

/** A claim generator or software agent: a string in older manifests, a name and version in newer ones. */
export function softwareOf(agent: unknown): string | undefined {
  const { name, version } = fieldsOf(agent);
  return textOf(agent) ?? textOf([textOf(name), textOf(version)].filter(Boolean).join("/"));
}

export const generatorOf = ({ claim }: Manifest): string | undefined =>
  softwareOf(claim.claim_generator) ?? softwareOf(listOf(claim.claim_generator_info)[0]);

/** Actions, their templates, ingredients and metadata can each carry a source type. */
function namesAiSource(value: unknown, key = "", depth = 0): boolean {
  if (typeof value === "string") return /digitalSourceType$/i.test(key) && AI_SOURCE.test(value);
  if (typeof value !== "object" || !value || value instanceof Uint8Array || depth > MAX_DEPTH) return false;
  return Object.entries(value).some(([name, inner]) => namesAiSource(inner, name === "@id" ? key : name, depth + 1));
}

/** The active manifest and those it was made from. */
function lineageOf(manifests: StoredManifest[]): StoredManifest[] {
  const byLabel = new Map<unknown, StoredManifest>(manifests.map((manifest) => [manifest.label, manifest]));
  const lineage = new Set(manifests.slice(0, 1));
  for (const manifest of lineage) {
    for (const ingredient of "error" in manifest ? [] : dataOfKind(manifest, INGREDIENT)) {
      lineage.add(byLabel.get(manifestLabelOf(ingredient)) ?? manifest);
    }
  }
  return [...lineage];
}

/** Null where a manifest that cannot be read might have said so. */
function declaresAi(manifests: StoredManifest[]): boolean | null {
  const lineage = lineageOf(manifests);
  const says = (manifest: StoredManifest) =>
    "assertions" in manifest &&
    manifest.assertions.some(({ kind, data }) => AI_DISCLOSURE.test(kind) || namesAiSource(data));
  return lineage.some(says) || (lineage.length === 0 || lineage.some((manifest) => "error" in manifest) ? null : false);
}

export function summaryOf({ manifests, ...file }: Credentials) {
  const [active] = manifests;
  const readable = active && "claim" in active ? active : undefined;
  const subject = readable?.signature.subject;
  return {
    hasC2pa: !!active,
    ...file,
    manifestCount: manifests.length,
    claimGenerator: (readable && generatorOf(readable)) ?? null,
    title: textOf(readable?.claim["dc:title"]) ?? null,
    signedBy: subject?.organization ?? subject?.commonName ?? null,
    aiGenerated: declaresAi(manifests),
    signatureVerified: false,
    // Not `error`, which would mark a whole call as failed.
    ...(active && "error" in active && { manifestError: active.error }),
  };
}
