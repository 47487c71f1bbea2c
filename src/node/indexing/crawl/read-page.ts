import { setTimeout as sleep } from "node:timers/promises";
import type { Document } from "domhandler";
import { isToolError } from "../../../core/errors.ts";
import { retryAfterMs } from "../../../core/retry-after.ts";
import { readLimited } from "../../../core/streams.ts";
import { isHtmlType, mediaType } from "../../../edge/headers.ts";
import { discard } from "../../../edge/responses.ts";
import { MAX_HTML_BYTES, parseHtml } from "../../../text/html.ts";
import { describeNetworkError } from "../../errors.ts";
import { redirectTarget, robotsLines } from "./client.ts";
import type { Pace } from "./pace.ts";
import type { Skip } from "./report.ts";

const ATTEMPTS = 3;
const BUSY = [429, 502, 503, 504];
const MAX_RETRY_WAIT_MS = 30_000;

export interface FetchedPage {
  bytes: Uint8Array;
  headers: Headers;
  robots: string[];
}

export interface ParsedPage {
  root: Document;
  /** What visitors see of it, where that is known to differ. */
  visible?: Document;
}

export type PageAnswer =
  FetchedPage | { unchanged: true; robots: string[] } | { redirect: URL } | { skip: Skip; status?: number };

/** Asks a busy or failing site again, after the wait that it names. The last answer or error is the result. */
export async function patiently<Answer>(
  pace: Pace,
  ask: () => Promise<Response>,
  read: (response: Response) => Promise<Answer>,
): Promise<Answer> {
  for (let attempt = 1; ; attempt++) {
    await pace.turn();
    let waitMs = 100 * attempt;
    const isLast = attempt >= ATTEMPTS;
    try {
      const response = await ask();
      if (isLast || !BUSY.includes(response.status)) return await read(response);
      const asked = retryAfterMs(response.headers) || (response.status === 429 ? attempt * 1000 : 0);
      if (asked <= 0 && pace.expectsFailures) return await read(response);
      await discard(response);
      waitMs = Math.max(waitMs, Math.min(asked, MAX_RETRY_WAIT_MS));
      pace.slowDown(waitMs);
    } catch (error) {
      if (isLast || isToolError(error) || pace.expectsFailures) throw error;
    }
    await sleep(waitMs);
  }
}

export function askForPage(pace: Pace, url: URL, ask: () => Promise<Response>): Promise<PageAnswer> {
  return patiently(pace, ask, (response) => readAnswer(response, url)).catch((error) => ({
    skip: isToolError(error)
      ? { reason: "too-large", detail: error.message }
      : { reason: "failed", detail: describeNetworkError(error) },
  }));
}

async function readAnswer(response: Response, url: URL): Promise<PageAnswer> {
  const { status, headers } = response;
  const type = headers.get("content-type");
  const isDownload = /^\s*attachment/i.test(headers.get("content-disposition") ?? "");
  if (status === 200 && isHtmlType(type) && !isDownload && !headers.has("content-encoding")) {
    return { bytes: await readLimited(response.body, MAX_HTML_BYTES), headers, robots: robotsLines(response) };
  }
  await discard(response);
  if (status === 304) return { unchanged: true, robots: robotsLines(response) };
  const redirect = redirectTarget(response, url);
  if (redirect) return { redirect };
  if (status === 200) return { skip: { reason: "not-html", detail: isDownload ? "a download" : mediaType(type) } };
  const reason = status === 401 ? "password" : status === 429 || status >= 500 ? "failed" : "status";
  return { skip: { reason, detail: `status ${status}` }, status };
}

export function parsePage({ bytes, headers }: FetchedPage): ParsedPage {
  return { root: parseHtml(bytes, headers.get("content-type") ?? undefined) };
}
