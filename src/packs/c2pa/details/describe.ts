import type { JsonObject } from "../../../core/json.ts";
import { fieldsOf, listOf, textOf } from "../encodings/values.ts";
import { failureOf } from "../failures.ts";
import { dataOfKind, type Manifest, METADATA, type StoredManifest } from "../store/manifests.ts";
import { generatorOf } from "../store/summary.ts";
import { actionsOf, ingredientsOf } from "./history.ts";
import { signerOf } from "./signer.ts";

/** The values of these JSON-LD properties, under whatever prefix: plain, in a list, or as things with names. */
function propertyTexts(metadata: JsonObject[], ...properties: string[]): string[] {
  const values = metadata
    .flatMap((data) => Object.entries(data))
    .filter(([name]) => properties.includes(name.slice(name.indexOf(":") + 1)))
    .flatMap(([, value]) => listOf(fieldsOf(value)["@list"] ?? value));
  const texts = values.flatMap((value) => textOf(fieldsOf(value).name ?? fieldsOf(value)["@value"] ?? value) ?? []);
  return [...new Set(texts)];
}

async function describe(manifest: Manifest) {
  const metadata = dataOfKind(manifest, METADATA);
  const first = (...properties: string[]) => propertyTexts(metadata, ...properties)[0];
  return {
    isUpdate: manifest.isUpdate || undefined,
    claimVersion: manifest.claimVersion,
    title: textOf(manifest.claim["dc:title"]),
    claimGenerator: generatorOf(manifest),
    authors: propertyTexts(metadata, "author", "creator"),
    rights: first("rights", "copyrightNotice"),
    cameraMake: first("Make"),
    cameraModel: first("Model"),
    capturedAt: first("DateTimeOriginal"),
    ...(await signerOf(manifest)),
    actions: actionsOf(manifest),
    ingredients: ingredientsOf(manifest),
    assertions: [...new Set(manifest.assertions.flatMap(({ kind }) => textOf(kind) ?? []))],
  };
}

/** Named fields only, so that no thumbnail, hash or location reaches a result. */
export async function describeManifest(manifest: StoredManifest): Promise<JsonObject> {
  const details = "error" in manifest ? { error: manifest.error } : await describe(manifest).catch(failureOf);
  return { label: textOf(manifest.label), ...details };
}
