import { contentTypeOf } from "../core/content-type.ts";

/** Headers as Node and undici hold them: lower-case names, and a list for repeated lines. */
export type PlainHeaders = Record<string, string | string[] | undefined>;

export { GENERATED_HEADER } from "../core/manifest.ts";

export function headerText(value: PlainHeaders[string]): string {
  return Array.isArray(value) ? value.join(", ") : (value ?? "");
}

/** The members of a comma-separated header, in lower case. A comma within quotes separates nothing. */
export function listMembers(value: PlainHeaders[string] | null): string[] {
  const members = headerText(value ?? "").match(/(?:"(?:\\.|[^"\\])*"|[^,])+/g) ?? [];
  return members.map((member) => member.trim().toLowerCase());
}

export const mediaType = (contentType: PlainHeaders[string] | null): string => contentTypeOf(contentType).type;

/** An unknown disposition counts as `attachment` (RFC 6266, 4.2). */
export function isDownload(disposition: PlainHeaders[string] | null): boolean {
  return /^\s*(?!inline\b)[\w-]+\s*(;|,|$)/i.test(headerText(disposition ?? ""));
}

export function isHtmlType(contentType: PlainHeaders[string] | null): boolean {
  return ["text/html", "application/xhtml+xml"].includes(mediaType(contentType));
}

export function withVary(vary: PlainHeaders[string] | null, name: string): string {
  const current = headerText(vary ?? "");
  const names = current.toLowerCase().split(/\s*,\s*/);
  if (names.includes("*") || names.includes(name.toLowerCase())) return current;
  return current ? `${current}, ${name}` : name;
}

export function withoutHeaders(headers: PlainHeaders, names: string[]): PlainHeaders {
  const kept: PlainHeaders = {};
  for (const name in headers) if (!names.includes(name)) kept[name] = headers[name];
  return kept;
}

export function toPlainHeaders(headers: Headers): PlainHeaders {
  const plain: PlainHeaders = Object.fromEntries(headers);
  if (plain["set-cookie"]) plain["set-cookie"] = headers.getSetCookie();
  return plain;
}

export function toFetchHeaders(plain: PlainHeaders): Headers {
  return new Headers(
    Object.entries(plain).flatMap(([name, value = []]) => [value].flat().map((line): [string, string] => [name, line])),
  );
}

/** Headers that describe the origin's exact bytes, and are false of any other body. */
export const BYTE_HEADERS = [
  "content-length",
  "accept-ranges",
  "content-md5",
  "digest",
  "content-digest",
  "repr-digest",
  "unencoded-digest",
  // RFC 9421: a signature of a response covers its digest.
  "signature",
  "signature-input",
];

export const CRAWLER_AGENT = "Mozilla/5.0 (compatible; Toolfront)";
