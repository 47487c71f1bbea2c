import { MAX_URL_LENGTH } from "../../core/access.ts";
import { expectationFor, fillAddress, parametersOf, plainInput } from "../../core/arguments.ts";
import { ToolError } from "../../core/errors.ts";
import type { JsonObject } from "../../core/json.ts";
import { READ_HEADER } from "../../core/manifest.ts";
import { placeholdersIn } from "../../core/templates.ts";
import type { CallContext } from "../../core/tool.ts";
import { asOwn } from "../../dom/gate/cause.ts";
import { headersOf } from "./headers.ts";
import { resultOf, type Wanted } from "./http-result.ts";
import type { HttpCall, PlannedHttpCall } from "./options.ts";

const ANSWER_SECONDS = 30;

function requestOf(call: HttpCall, input: JsonObject, origin: string): { url: URL; body?: Blob | URLSearchParams } {
  const { address, rest } = fillAddress(call.path, input);
  const url = new URL(origin + address);
  if (call.method !== "GET" && call.method !== "DELETE") {
    const isForm = call.encoding === "form";
    return { url, body: isForm ? parametersOf(rest) : new Blob([JSON.stringify(rest)], { type: "application/json" }) };
  }
  url.search = [url.search, `${parametersOf(rest)}`].filter(Boolean).join("&");
  return { url };
}

export async function callHttp(given: JsonObject, context: CallContext) {
  const call = context.data as PlannedHttpCall;
  const isOwn = ([name]: [string, unknown]) => call.ownArguments?.includes(name);
  const input = Object.fromEntries(Object.entries(given).filter((entry) => !isOwn(entry)));
  const own: Wanted = Object.fromEntries(Object.entries(given).filter(isOwn));
  const { url, body } = requestOf(call, input, context.origin);
  if (url.href.length > MAX_URL_LENGTH) {
    throw new ToolError("invalid_input", `The address would be over ${MAX_URL_LENGTH} characters. Shorten the input.`);
  }
  const isGet = call.method === "GET";
  const isClosed = (address: URL) => context.access.isExcluded(address) || (isGet && context.access.mayWrite(address));
  const names = [...Object.keys(input), ...placeholdersIn(call.path)];
  const plain = requestOf(call, plainInput(names), context.origin);
  const isGuarded = !isClosed(plain.url);
  if (isGuarded && isClosed(url)) {
    throw new ToolError("not_allowed", "These arguments lead to an address that is closed to tools. Nothing was sent.");
  }

  const deadline = AbortSignal.timeout(ANSWER_SECONDS * 1000);
  const signal = AbortSignal.any([context.signal, deadline]);
  const headers = await headersOf(call, signal);
  if (isGet && isGuarded) headers.set(READ_HEADER, "1");
  try {
    // In this mode the browser refuses a redirect to another origin before it sends anything there.
    const response = await asOwn(() => fetch(url, { method: call.method, mode: "same-origin", headers, body, signal }));
    return await resultOf(
      response,
      { ...call, expect: call.expect && expectationFor(call.expect, input) },
      own,
      context.maxChars,
    );
  } catch (error) {
    if (!deadline.aborted && !(error instanceof TypeError)) throw error;
    const advice = isGet ? "Try again later." : "The request may have been carried out: check before repeating it.";
    throw deadline.aborted
      ? new ToolError("timeout", `The site did not answer within ${ANSWER_SECONDS} seconds. ${advice}`)
      : new ToolError("unavailable", `The site is unreachable, or it redirected off the site. ${advice}`);
  }
}
