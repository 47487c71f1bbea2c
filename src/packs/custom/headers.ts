// A request's headers, with tokens from where the page keeps them. They are read anew each time.
import { ToolError } from "../../core/errors.ts";
import { cookieNamed, valueIn } from "../../dom/page-values.ts";
import { valueAt } from "./json-parts.ts";
import type { HttpCall } from "./options.ts";

type Source = Exclude<NonNullable<HttpCall["headers"]>[string], string>;

async function tokenFrom(source: Source, signal: AbortSignal): Promise<unknown> {
  if ("cookie" in source) return cookieNamed(source.cookie);
  if ("variable" in source) return valueAt(window, source.variable);
  if ("selector" in source)
    return source.attribute
      ? document.querySelector(source.selector)?.getAttribute(source.attribute)
      : valueIn(source.selector);
  if ("storage" in source) {
    const stored = sessionStorage.getItem(source.storage) ?? localStorage.getItem(source.storage);
    return source.field ? valueAt(JSON.parse(stored ?? "null"), source.field) : stored;
  }
  const response = await fetch(source.request, { mode: "same-origin", cache: "no-store", signal });
  if (source.field) return response.ok && valueAt(await response.json(), source.field);
  await response.body?.cancel();
  return response.headers.get(source.header ?? "");
}

export async function headersOf(call: HttpCall, signal: AbortSignal): Promise<Headers> {
  const headers = new Headers({ accept: "application/json, text/plain;q=0.9, */*;q=0.5" });
  for (const [name, from] of Object.entries(call.headers ?? {})) {
    const value = typeof from === "string" ? from : await tokenFrom(from, signal).catch(() => undefined);
    if (typeof value !== "string")
      throw new ToolError(
        "unavailable",
        `This page has no value for ${name}; a sign-in may be needed. Nothing was sent.`,
      );
    headers.set(name, typeof from === "string" ? value : (from.prefix ?? "") + value);
  }
  return headers;
}
