// The one file that touches the official reader.
import { type C2pa, Context, createC2pa, Reader } from "@contentauth/c2pa-web";
import workerFile from "@contentauth/c2pa-web/c2pa_worker";
import wasmFile from "@contentauth/c2pa-web/resources/c2pa.wasm";
import { isToolError, messageOf, ToolError } from "../../../core/errors.ts";
import { codesOf } from "../details/history.ts";
import { textOf } from "../encodings/values.ts";
import type { Anchors } from "../settings.ts";
import type { Credentials } from "../store/summary.ts";
import { notVerified, type Verdict } from "../verdict.ts";
import { assetUrl, compileAsset } from "./compile.ts";

/** Includes the verifier's download on a slow line. */
const MAX_SECONDS = 120;

const whenAborted = (signal: AbortSignal) =>
  new Promise<never>((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));

/**
 * The library waits for ever on a worker that the page's policy refuses, so a trial worker from the same source
 * runs beside it. Resolves only if that one fails.
 */
function refusalOf(source: URL | undefined, signal: AbortSignal): Promise<undefined> {
  const url = source?.href ?? URL.createObjectURL(new Blob([], { type: "text/javascript" }));
  signal.addEventListener("abort", () => URL.revokeObjectURL(url));
  return new Promise((resolve) => {
    try {
      const trial = new Worker(url, { type: "module" });
      trial.onerror = () => resolve(undefined);
      signal.addEventListener("abort", () => trial.terminate());
    } catch {
      // Trusted Types refuse at once.
      resolve(undefined);
    }
  });
}

/** Starts the reader in a worker that ends with `signal`. */
async function startReader(signal: AbortSignal): Promise<C2pa> {
  const wasm = compileAsset(wasmFile, "the verifier", signal);
  const ownWorker = assetUrl(workerFile);
  // The library takes a worker file over HTTPS only. Without one it makes its worker from a blob.
  for (const workerSrc of ownWorker.protocol === "https:" ? [ownWorker, undefined] : [undefined]) {
    const starting = wasm.then(async (wasmSrc) => {
      const c2pa = await createC2pa({ wasmSrc, workerSrc });
      if (signal.aborted) c2pa.dispose();
      signal.addEventListener("abort", c2pa.dispose);
      return c2pa;
    });
    const c2pa = await Promise.race([refusalOf(workerSrc, signal), starting]);
    if (c2pa) return c2pa;
  }
  throw new ToolError(
    "csp_blocked",
    "The page's Content-Security-Policy refuses the verifier's worker. It needs 'wasm-unsafe-eval', worker-src 'self' (over HTTPS) or blob:, and no Trusted Types.",
  );
}

function offlineContext({ signers, timeStamps }: Anchors): Context {
  const settings = {
    verify: { remoteManifestFetch: false, ocspFetch: false },
    // Identity assertions would fetch `did:web` documents. The library's types lack this setting.
    core: { decodeIdentityAssertions: false },
    ...(signers && { trust: { trustAnchors: signers } }),
    ...(timeStamps && { tsaTrust: { trustAnchors: timeStamps } }),
  };
  return new Context(settings);
}

async function judge(file: Blob, shown: Credentials, anchors: Anchors, signal: AbortSignal): Promise<Verdict> {
  const reader = await Reader.fromBlob(await startReader(signal), shown.format, file, offlineContext(anchors));
  const store = await reader?.manifestStore();
  const state = store?.validation_state;
  if (!state || store.active_manifest !== shown.manifests[0]?.label) {
    return notVerified("rejected", "The verifier did not find the manifest that is described here.");
  }
  const { activeManifest, ingredientDeltas } = store.validation_results ?? {};
  return {
    signatureVerified: state === "Valid" || state === "Trusted",
    signerTrusted: state === "Trusted",
    validationState: state,
    failureCodes: codesOf(activeManifest?.failure ?? []),
    ingredientFailureCodes: codesOf(
      ingredientDeltas?.flatMap(({ validationDeltas }) => validationDeltas.failure) ?? [],
    ),
  };
}

/** Never throws: whatever stops the check is the reason for a false. */
export async function verifyImage(
  bytes: Uint8Array,
  shown: Credentials,
  anchors: Anchors,
  cancelled: AbortSignal,
): Promise<Verdict> {
  const done = new AbortController();
  const deadline = AbortSignal.timeout(MAX_SECONDS * 1000);
  const signal = AbortSignal.any([cancelled, done.signal, deadline]);
  try {
    signal.throwIfAborted();
    return await Promise.race([judge(new Blob([bytes.slice()]), shown, anchors, signal), whenAborted(signal)]);
  } catch (error) {
    if (deadline.aborted) return notVerified("timeout", `The verifier did not finish within ${MAX_SECONDS} seconds.`);
    if (isToolError(error)) return notVerified(error.code, error.message);
    return notVerified("rejected", `The verifier stopped with an error: ${textOf(messageOf(error))}`);
  } finally {
    done.abort();
  }
}
