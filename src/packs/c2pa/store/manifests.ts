import { ToolError, type ToolFailure } from "../../../core/errors.ts";
import type { JsonObject } from "../../../core/json.ts";
import { MAX_STORE_BYTES } from "../containers/reader.ts";
import { utf8 } from "../encodings/bytes.ts";
import { decodeCbor } from "../encodings/cbor.ts";
import { fieldsOf, listOf } from "../encodings/values.ts";
import { damaged, failureOf, overLimit } from "../failures.ts";
import { contentOf, openSuperbox, type Superbox, splitBox, startsStore, superboxesIn } from "./boxes.ts";
import { readSignature, type Signature } from "./signature.ts";

const MAX_MANIFESTS = 1000;
/** Standard (and its old type), update, compressed, and the old time-stamp manifest. */
const MANIFEST_TYPES = /^c2(ma|md|um|cm|tm)$/;
export const ACTIONS = /^c2pa\.actions\b/;
export const INGREDIENT = /^c2pa\.ingredient\b/;
export const METADATA = /^stds\.|\.metadata\b/;

export interface Assertion {
  /** Without the suffix that numbers several of a kind. */
  kind: string;
  label: string;
  /** Empty for kinds that no result shows, and for a redacted assertion. */
  data: JsonObject;
}

export interface Manifest {
  label: string;
  isUpdate: boolean;
  claim: JsonObject;
  claimBytes: Uint8Array;
  claimVersion: number;
  assertions: Assertion[];
  signature: Signature;
}

export type StoredManifest = Manifest | (ToolFailure & { label: string });

/** The parts of a JUMBF URI such as `self#jumbf=/c2pa/<manifest>/c2pa.assertions/<label>`. */
export function pathOf(reference: unknown): string[] {
  const { url } = fieldsOf(reference);
  return typeof url === "string" ? url.replace(/^self#jumbf=|\?.*/gs, "").split("/") : [];
}

function dataOf(assertion: Superbox): JsonObject {
  const cbor = contentOf(assertion, "cbor");
  if (cbor) return fieldsOf(decodeCbor(cbor));
  const json = contentOf(assertion, "json");
  try {
    return fieldsOf(json && JSON.parse(utf8(json)));
  } catch {
    throw damaged("JSON");
  }
}

/** Only those that the claim lists: the signature covers no other. */
function assertionsOf(claim: JsonObject, store: Superbox | undefined): Assertion[] {
  const stored = new Map((store ? superboxesIn(store) : []).reverse().map((box) => [box.label, box]));
  const references = [claim.assertions, claim.created_assertions, claim.gathered_assertions].flatMap(listOf);
  return [...new Set(references.map((reference) => pathOf(reference).at(-1) ?? ""))].flatMap((label) => {
    const box = stored.get(label);
    const kind = label.replace(/__\d+$/, "");
    const isShown = [ACTIONS, INGREDIENT, METADATA].some((pattern) => pattern.test(kind));
    return box ? { kind, label, data: isShown ? dataOf(box) : {} } : [];
  });
}

function readManifest(box: Superbox): Manifest {
  const parts = superboxesIn(box);
  const [claimBox, signatureBox, store] = ["c2cl", "c2cs", "c2as"].map((name) =>
    parts.find(({ type }) => type === name),
  );
  const claimBytes = claimBox && contentOf(claimBox, "cbor");
  const signatureBytes = signatureBox && contentOf(signatureBox, "cbor");
  if (!claimBytes || !signatureBytes) throw damaged("manifest");
  const claim = fieldsOf(decodeCbor(claimBytes));
  return {
    label: box.label,
    isUpdate: box.type === "c2um",
    claim,
    claimBytes,
    claimVersion: Number(/\.v(\d+)$/.exec(claimBox.label)?.[1] ?? 1),
    assertions: assertionsOf(claim, store),
    signature: readSignature(signatureBytes),
  };
}

async function expand(box: Superbox, budget: { bytes: number }): Promise<Superbox> {
  const compressed = contentOf(box, "brob");
  if (!compressed) throw damaged("manifest");
  const decoder = await import("../wasm/brotli.ts").catch(() => {
    throw new ToolError("unavailable", "The manifest is compressed, and its decoder did not load.");
  });
  return openSuperbox(splitBox(await decoder.decompress(compressed, budget))[0]);
}

/** The active manifest first, then the older ones. One that cannot be read does not hide the others. */
export async function readManifests(stores: Uint8Array[]): Promise<StoredManifest[]> {
  const boxes = stores.flatMap((store) => {
    if (!startsStore(store)) throw damaged("manifest store");
    return superboxesIn(openSuperbox(splitBox(store)[0])).filter(({ type }) => MANIFEST_TYPES.test(type));
  });
  if (boxes.length === 0) throw damaged("manifest store");
  if (boxes.length > MAX_MANIFESTS) throw overLimit("manifests", MAX_MANIFESTS);

  const manifests: StoredManifest[] = [];
  const budget = { bytes: MAX_STORE_BYTES };
  for (const box of boxes.reverse()) {
    try {
      manifests.push(readManifest(box.type === "c2cm" ? await expand(box, budget) : box));
    } catch (error) {
      manifests.push({ label: box.label, ...failureOf(error) });
    }
  }
  return manifests;
}

export const dataOfKind = ({ assertions }: Manifest, kind: RegExp): JsonObject[] =>
  assertions.filter((assertion) => kind.test(assertion.kind)).map(({ data }) => data);

/** The label of an ingredient's own manifest. */
export function manifestLabelOf(ingredient: JsonObject): string | undefined {
  const path = pathOf(ingredient.activeManifest ?? ingredient.c2pa_manifest);
  return path[path.indexOf("c2pa") + 1];
}
