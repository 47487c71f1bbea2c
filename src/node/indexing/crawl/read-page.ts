import { setTimeout as sleep } from "node:timers/promises";
import type { Document } from "domhandler";
import { isToolError } from "../../../core/errors.ts";
import { readLimited } from "../../../core/streams.ts";
import { isHtmlType, mediaType } from "../../../edge/headers.ts";
import { discard } from "../../../edge/responses.ts";
import { MAX_HTML_BYTES, parseHtml } from "../../../text/html.ts";
import { describeNetworkError } from "../../errors.ts";
import { redirectTarget, type SiteClient } from "./client.ts";
import type { Skip } from "./report.ts";

const ATTEMPTS = 3;
const MAX_RETRY_WAIT_SECONDS = 30;

export interface FetchedPage {
  bytes: Uint8Array;
  headers: Headers;
}

export interface ParsedPage {
  root: Document;
  /** What visitors see of it, where that is known to differ. */
  visible?: Document;
}

export type PageAnswer = FetchedPage | { redirect: URL } | { skip: Skip };

/** Fetches one address. A busy or failing site is asked again, after `slowDown` has had the wait it asks for. */
export async function fetchPage(client: SiteClient, path: string, slowDown: (ms: number) => void): Promise<PageAnswer> {
  for (let attempt = 1; ; attempt++) {
    let waitMs = 100 * attempt;
    try {
      const response = await client.fetch(path);
      if (attempt === ATTEMPTS || ![429, 502, 503, 504].includes(response.status)) {
        return await readAnswer(response, new URL(client.origin + path));
      }
      await discard(response);
      const asked = Number(response.headers.get("retry-after")) || (response.status === 429 ? attempt : 0);
      waitMs = Math.max(waitMs, Math.min(asked, MAX_RETRY_WAIT_SECONDS) * 1000);
      slowDown(waitMs);
    } catch (error) {
      if (isToolError(error)) return { skip: { reason: "too-large", detail: error.message } };
      if (attempt === ATTEMPTS) return { skip: { reason: "failed", detail: describeNetworkError(error) } };
    }
    await sleep(waitMs);
  }
}

async function readAnswer(response: Response, url: URL): Promise<PageAnswer> {
  const { status, headers } = response;
  const type = headers.get("content-type");
  const isDownload = /^\s*attachment/i.test(headers.get("content-disposition") ?? "");
  if (status === 200 && isHtmlType(type) && !isDownload && !headers.has("content-encoding")) {
    return { bytes: await readLimited(response.body, MAX_HTML_BYTES), headers };
  }
  await discard(response);
  const redirect = redirectTarget(response, url);
  if (redirect) return { redirect };
  if (status === 200) return { skip: { reason: "not-html", detail: isDownload ? "a download" : mediaType(type) } };
  const reason = status === 401 ? "password" : status === 429 || status >= 500 ? "failed" : "status";
  return { skip: { reason, detail: `status ${status}` } };
}

export function parsePage({ bytes, headers }: FetchedPage): ParsedPage {
  return { root: parseHtml(bytes, headers.get("content-type") ?? undefined) };
}
