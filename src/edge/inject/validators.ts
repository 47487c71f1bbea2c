import { headerText, type PlainHeaders } from "../headers.ts";

/**
 * An injected page's ETag wraps the origin's validator and names the tag, as `W/"<value>-tf<form><tag id>"`.
 * So a new tag makes cached pages stale, and an unchanged one still ends in the origin's 304.
 * The form says how to write the value back: Strong, Weak, Unquoted, or not at all for a Date.
 */
const OURS = /^(?:W\/)?"(.*)-tf([swud])([a-z\d]+)"$/;
const ETAGS = /(?:W\/)?"[^"]*"|[^\s,]+/g;

export function injectedEtag(headers: PlainHeaders, tagId: string): string | undefined {
  const etag = headerText(headers.etag);
  if (etag) {
    const [, weak, quoted] = /^(W\/)?"([^"]*)"$/.exec(etag) ?? [];
    const form = quoted === undefined ? "u" : weak ? "w" : "s";
    return `W/"${quoted ?? etag.replaceAll('"', "")}-tf${form}${tagId}"`;
  }
  const modified = Date.parse(headerText(headers["last-modified"]));
  return Number.isNaN(modified) ? undefined : `W/"${modified.toString(36)}-tfd${tagId}"`;
}

function originEtag([, value = "", form]: RegExpExecArray): string[] {
  return form === "d" ? [] : [form === "u" ? value : `${form === "w" ? "W/" : ""}"${value}"`];
}

export interface Revalidation {
  /** The client's copy is a page with today's tag, so a 304 must carry this ETag. */
  etag?: string;
  /** Conditions that were kept from the origin, for `isUnchanged`. */
  withheld?: { etags: string[]; since: string };
}

export function isConditional(headers: PlainHeaders): boolean {
  return !!(headers["if-none-match"] ?? headers["if-modified-since"] ?? headers["if-match"]);
}

function unwrapEtags(headers: PlainHeaders, name: string): void {
  const etags = headerText(headers[name]);
  if (!etags.includes("-tf")) return;
  headers[name] = etags.replace(ETAGS, (etag) => {
    const ours = OURS.exec(etag);
    return (ours && originEtag(ours)[0]) ?? etag;
  });
}

/**
 * Turns a request's conditions into the origin's terms, in place. `currentTagId` gives undefined where the
 * response will get no tag.
 */
export function translateConditions(
  method: string,
  headers: PlainHeaders,
  currentTagId: () => string | undefined,
): Revalidation {
  if (!isConditional(headers)) return {};
  const isRead = method === "GET" || method === "HEAD";
  unwrapEtags(headers, "if-match");
  if (!isRead) unwrapEtags(headers, "if-none-match");

  const since = headerText(headers["if-modified-since"]);
  const etags: string[] = headerText(headers["if-none-match"]).match(ETAGS) ?? [];
  if (!isRead || etags.includes("*") || (!since && etags.length === 0)) return {};

  const tagId = currentTagId();
  const marked = etags.map((etag) => OURS.exec(etag)).filter((match) => match !== null);
  const current = marked.find((match) => match[3] === tagId);
  if (current) {
    const [etag] = originEtag(current);
    if (etag) headers["if-none-match"] = etag;
    else {
      delete headers["if-none-match"];
      headers["if-modified-since"] ??= new Date(Number.parseInt(current[1] ?? "", 36)).toUTCString();
    }
    return { etag: current[0] };
  }

  // A browser that revalidates a page without our mark cached it before the tag existed.
  const isNavigation =
    headerText(headers.accept).includes("text/html") && (etags.length > 0 || !!headers["sec-fetch-dest"]);
  if (marked.length === 0 && !(tagId && isNavigation)) return {};
  delete headers["if-none-match"];
  delete headers["if-modified-since"];
  return { withheld: { etags, since } };
}

/** Whether a 200 that we leave as it is should have been the origin's 304. */
export function isUnchanged({ withheld }: Revalidation, status: number, headers: PlainHeaders): boolean {
  if (!withheld || status !== 200) return false;
  if (withheld.etags.length === 0)
    return Date.parse(headerText(headers["last-modified"])) <= Date.parse(withheld.since);
  return matchesEtag(withheld.etags.join(), headerText(headers.etag));
}

export function matchesEtag(ifNoneMatch: string, etag: string): boolean {
  const opaque = (tag: string) => tag.replace(/^W\//, "");
  return (ifNoneMatch.match(ETAGS) ?? []).some((candidate) => candidate === "*" || opaque(candidate) === opaque(etag));
}
