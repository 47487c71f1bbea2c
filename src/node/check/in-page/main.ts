// Runs in each frame before the page's own scripts, and notes what DevTools does not report.
import { initializeWebMCPPolyfill } from "@mcp-b/webmcp-polyfill";
import { messageOf } from "../../../core/errors.ts";
import { callHosted, type Descriptor, flagsOf, type Host, listHosted } from "./host.ts";
import { type Attempt, INSPECTOR, type Inspector } from "./types.ts";

const MAX_RECORDS = 2000;
const MAX_SHADOW_ROOTS = 50;

type Holder = { modelContext?: Host };
const currentHost = () => (document as Holder).modelContext ?? (navigator as Holder).modelContext;
const nativeHost = currentHost();
const attempts: Attempt[] = [];
const blockedScripts = new Set<string>();
const watched = new WeakSet<object>();

function record(tool: Descriptor | undefined, register: () => unknown): unknown {
  const attempt: Attempt = {
    name: String(tool?.name ?? ""),
    description: String(tool?.description ?? ""),
    annotations: flagsOf(tool?.annotations),
    stack: String(new Error().stack),
  };
  if (attempts.length < MAX_RECORDS) attempts.push(attempt);
  const refuse = (error: unknown) => {
    attempt.error = { name: error instanceof Error ? error.name : "Error", message: messageOf(error) };
  };
  try {
    const result = register();
    Promise.resolve(result).catch(refuse);
    return result;
  } catch (error) {
    refuse(error);
    throw error;
  }
}

/** A proxy still reads as native code to a page that asks. */
function watch(host: Host | undefined): void {
  if (typeof host?.registerTool !== "function" || watched.has(host)) return;
  watched.add(host);
  const apply = (register: Host["registerTool"], self: unknown, args: Parameters<Host["registerTool"]>) =>
    record(args[0], () => Reflect.apply(register, self, args));
  Reflect.set(host, "registerTool", new Proxy(host.registerTool, { apply }));
}

function shadowForms(root: Document | ShadowRoot): string[] {
  return [...root.querySelectorAll("*")].flatMap(({ shadowRoot }) =>
    shadowRoot ? [...(shadowRoot.querySelector("form") ? [shadowRoot.innerHTML] : []), ...shadowForms(shadowRoot)] : [],
  );
}

const inspector: Inspector = {
  async inspect() {
    const host = currentHost();
    return {
      hosted: host && host !== nativeHost ? await listHosted(host).catch(() => []) : [],
      attempts,
      blockedScripts: [...blockedScripts],
      markup: [document.documentElement?.outerHTML ?? "", ...shadowForms(document).slice(0, MAX_SHADOW_ROOTS)],
    };
  },
  async call(name, input) {
    const host = currentHost();
    return host ? callHosted(host, name, input) : { thrown: "The page has no modelContext any more." };
  },
};
Object.defineProperty(window, INSPECTOR, { value: inspector });

// For a Chromium that is too old for WebMCP. It leaves a native one alone.
initializeWebMCPPolyfill();
watch(currentHost());
// A page may put a host of its own in that place.
Object.defineProperty = new Proxy(Object.defineProperty, {
  apply(define, self, args) {
    const result = Reflect.apply(define, self, args);
    if (args[1] === "modelContext") watch(currentHost());
    return result;
  },
});

addEventListener("securitypolicyviolation", ({ disposition, effectiveDirective, blockedURI }) => {
  const isScript = disposition === "enforce" && /^script-src(-elem)?$/.test(effectiveDirective);
  if (isScript && blockedScripts.size < MAX_RECORDS) blockedScripts.add(blockedURI);
});
// A check is no visit: it must not count as usage.
navigator.sendBeacon = () => true;
