// The page's inline and same-origin scripts, and what those import.
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { looksLikeAction } from "../../../core/action-urls.ts";
import { isHtmlType } from "../../../edge/headers.ts";
import { rawText } from "../../../text/tree.ts";
import { describeNetworkError } from "../../errors.ts";
import { within } from "../../within.ts";
import { type Clients, elementsOf, type FetchedPage } from "./page.ts";
import { readScript, type ScriptReading } from "./script-reader.ts";

const MAX_SCRIPTS = 60;
const MAX_TOTAL_CHARS = 16 * 2 ** 20;
const MAX_SECONDS = 30;
const AT_ONCE = 6;
const SCRIPT_TYPE = /^(|module|(text|application)\/(java|ecma)script)$/i;

export interface Script {
  /** Absent for an inline script. */
  url?: URL;
  text: string;
  /** Why it could not be read. */
  failure?: string;
  reading?: ScriptReading;
}

export const usesWebMcp = ({ text }: Script): boolean => /\bmodelContext\b/.test(text);

async function download(clients: Clients, url: URL): Promise<Script> {
  try {
    const { response, bytes } = await clients.file(url, { headers: { accept: "*/*" } });
    if (!response.ok) return { url, text: "", failure: `status ${response.status}` };
    if (isHtmlType(response.headers.get("content-type"))) return { url, text: "", failure: "an HTML page" };
    return { url, text: legacyHookDecode(bytes) };
  } catch (error) {
    return { url, text: "", failure: describeNetworkError(error) };
  }
}

export async function gatherScripts(clients: Clients, page: FetchedPage): Promise<Script[]> {
  const scripts: Script[] = [];
  const queue: URL[] = [];
  const known = new Set<string>();
  let characters = 0;

  function enqueue(address: string, base: string): void {
    const url = URL.parse(address, base);
    if (url?.origin !== page.url.origin || known.has(url.href) || known.size === MAX_SCRIPTS) return;
    if (looksLikeAction(url) && !/\.m?js$/.test(url.pathname)) return;
    known.add(url.href);
    queue.push(url);
  }

  function add(script: Script): void {
    characters += script.text.length;
    if (characters > MAX_TOTAL_CHARS) return;
    const reading = /modelContext|registerTool|inputSchema|\bimport\b/.test(script.text)
      ? readScript(script.text)
      : undefined;
    scripts.push({ ...script, reading });
    for (const address of reading?.imports ?? []) {
      if (/^(\.{0,2}\/|https?:)/.test(address)) enqueue(address, script.url?.href ?? page.base);
    }
  }

  for (const element of elementsOf(page.root, "script")) {
    const { type = "", src } = element.attribs;
    if (!SCRIPT_TYPE.test(type.trim())) continue;
    if (src) enqueue(src, page.base);
    else add({ text: rawText(element) });
  }
  const drain = async () => {
    while (queue.length > 0 && characters <= MAX_TOTAL_CHARS) {
      for (const script of await Promise.all(queue.splice(0, AT_ONCE).map((url) => download(clients, url))))
        add(script);
    }
  };
  await within(MAX_SECONDS, drain()).catch(() => queue.splice(0));
  return [...scripts];
}
