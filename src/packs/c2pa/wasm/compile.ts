import { ToolError } from "../../../core/errors.ts";

const EMPTY_MODULE = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);
const compiled = new Map<string, WebAssembly.Module>();

export const assetUrl = (file: string): URL => new URL(file, import.meta.url);

/** Compiles one of our files, once for the page. `purpose` names it in errors. */
export async function compileAsset(file: string, purpose: string, signal?: AbortSignal): Promise<WebAssembly.Module> {
  // Asked first, so that a refusal costs no download.
  await WebAssembly.compile(EMPTY_MODULE).catch(() => {
    throw new ToolError(
      "csp_blocked",
      `The page's Content-Security-Policy lacks 'wasm-unsafe-eval', which ${purpose} needs.`,
    );
  });
  try {
    // Not streamed: that needs a Content-Type that some static hosts do not send.
    const module =
      compiled.get(file) ?? (await WebAssembly.compile(await (await fetch(assetUrl(file), { signal })).arrayBuffer()));
    compiled.set(file, module);
    return module;
  } catch {
    throw new ToolError(
      "unavailable",
      `The site does not serve ${purpose}, or its Content-Security-Policy has no connect-src for it.`,
    );
  }
}
