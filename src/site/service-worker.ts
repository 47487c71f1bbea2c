// A service worker that checks pages against hashes from its build refuses a page with our tag, and then never installs.

const MAX_SCRIPTS = 8;
const SCRIPT = /<script\b[^>]{0,1000}?\bsrc\s*=\s*["']?([^"'\s>]+)/gi;
const REGISTERS = /(?:serviceWorker\s*\??\.\s*register|new\s+Workbox)\s*\(\s*["'`]([^"'`$]+)["'`]/g;
const IMPORTS = /importScripts\s*\(\s*["'`]([^"'`$]+)["'`]/g;
/** Where a script registers a worker under a name that it computes. */
const USUAL_WORKERS = ["sw.js", "service-worker.js"];
const ANGULAR = { mark: /ngsw-worker\.js|<app-root\b|\bng-version=/, manifest: "ngsw.json" };
const HASH = /\bsha(256|384|512)-[\w+/]{20}/;
/** A quoted address that is a page: a folder, a path with no ending, or an HTML file. */
const PAGE = /["'`](\.?\/([\w-]+\/?)*|[\w./-]*\.html?)["'`]/;

export const HASHING_WORKER_FIX =
  "Paste Toolfront's tag into the pages before the worker's list is made, since a page that has it is left as it is; " +
  "or take the pages' hashes out of that list.";

export const hashingWorkerProblem = (path: string): string =>
  `The service worker's ${path} checks pages against integrity hashes. A page with the tag fails that check, so the worker cannot install.`;

/** Gives the text at a path on the site, if there is one. */
type Read = (path: string) => Promise<string | undefined>;

function pathsIn(text: string, pattern: RegExp, from: string): string[] {
  return [...text.matchAll(pattern)].flatMap(([, address = ""]) => {
    const url = URL.canParse(address, `http://site${from}`) ? new URL(address, `http://site${from}`) : undefined;
    return url?.host === "site" ? url.pathname + url.search : [];
  });
}

function hashesPages(text: string): boolean {
  // Each entry of a list by itself, since scripts and styles may well have hashes.
  return /integrity/.test(text) && text.split(/[{}]\s*,|;/).some((entry) => HASH.test(entry) && PAGE.test(entry));
}

/** The path of the file that holds such hashes, found from one page. It asks only for what that page loads. */
export async function findHashingWorker(pagePath: string, read: Read): Promise<string | undefined> {
  const html = (await read(pagePath)) ?? "";
  const scripts = pathsIn(html, SCRIPT, pagePath).filter((path) => !path.endsWith("/bridge.js"));
  const code = [html, ...(await Promise.all(scripts.slice(-MAX_SCRIPTS).map(read)))].join("\n");
  const beside = (name: string) => pagePath.replace(/[^/]*$/, name);

  const manifest = beside(ANGULAR.manifest);
  if (ANGULAR.mark.test(code) && /"hashTable"[^}]*\.html?"\s*:/.test((await read(manifest)) ?? "")) return manifest;
  const named = pathsIn(code, REGISTERS, pagePath);
  const workers = named.length > 0 || !code.includes("serviceWorker") ? named : USUAL_WORKERS.map(beside);
  for (const path of workers.slice(0, MAX_SCRIPTS)) {
    const worker = (await read(path)) ?? "";
    const imported = await Promise.all(pathsIn(worker, IMPORTS, path).slice(0, MAX_SCRIPTS).map(read));
    if (hashesPages([worker, ...imported].join(";"))) return path;
  }
  return undefined;
}
