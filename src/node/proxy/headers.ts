// What changes in the headers on their way to the origin and back.
import { headerText, type PlainHeaders } from "../../edge/headers.ts";
import { readableEncodings } from "../http/codings.ts";
import { isLoopback } from "../http/listen.ts";
import { WANTS_OWN_HOST, WANTS_PUBLIC_HOST } from "./host-mistakes.ts";
import type { Visitor } from "./visitor.ts";

const HOP_BY_HOP = new Set([
  "connection",
  "keep-alive",
  "proxy-connection",
  "proxy-authenticate",
  "proxy-authorization",
  "te",
  "trailer",
  "transfer-encoding",
  "upgrade",
  // node:http has answered it already.
  "expect",
]);
/** CGI-style servers read `_` as `-`. */
const CLAIMS_ABOUT_CLIENT = /^(forwarded$|x[-_]forwarded[-_]|x[-_]real[-_]ip$)/;

/** RFC 9110, 7.6.1. */
function endToEnd(headers: PlainHeaders, drop?: RegExp): PlainHeaders {
  const connection = headerText(headers.connection).toLowerCase();
  const named = connection === "keep-alive" ? [] : connection.split(/\s*,\s*/);
  const kept: PlainHeaders = {};
  for (const name in headers) {
    if (!HOP_BY_HOP.has(name) && !named.includes(name) && !drop?.test(name)) kept[name] = headers[name];
  }
  return kept;
}

export function headersToOrigin(incoming: PlainHeaders, visitor: Visitor, peer: string, origin: URL): PlainHeaders {
  const { url, isForwarded } = visitor;
  const headers = endToEnd(incoming, isForwarded ? undefined : CLAIMS_ABOUT_CLIENT);
  const chain = headerText(headers["x-forwarded-for"]);
  headers["x-forwarded-for"] = (chain && `${chain}, `) + peer.replace(/^::ffff:/, "");
  headers["x-forwarded-host"] = url.host;
  headers["x-forwarded-proto"] = url.protocol.slice(0, -1);
  headers["accept-encoding"] = readableEncodings(headerText(headers["accept-encoding"]));
  headers.host = visitor.rewritesHost ? origin.host : (incoming.host ?? url.host);
  if (visitor.rewritesHost) {
    // The origin compares these with Host to refuse forged requests.
    for (const name of ["origin", "referer"]) {
      const value = headerText(headers[name]);
      if (`${value}/`.startsWith(`${url.origin}/`)) headers[name] = origin.origin + value.slice(url.origin.length);
    }
    // It would build links from these, or redirect to the https that it is already on.
    if (origin.protocol === "https:") headers["x-forwarded-proto"] = "https";
  }
  return headers;
}

/** The origin's own address, or the visitor's host name on the origin's port, as some servers build it. */
function isOriginAddress(target: URL, origin: URL, visitor: Visitor): boolean {
  if (target.port !== origin.port) return false;
  if (!origin.port) return target.origin === origin.origin;
  const { hostname } = target;
  return (
    hostname === origin.hostname ||
    hostname === visitor.url.hostname ||
    (isLoopback(hostname) && isLoopback(origin.hostname))
  );
}

const ABSOLUTE_START = /^(\s*(?:\d+\s*[;,]\s*url\s*=\s*['"]?)?)((?:https?:)?\/\/[^/?#'"\s]+)/i;

export function headersFromOrigin(incoming: PlainHeaders, visitor: Visitor, origin: URL): PlainHeaders {
  const headers = endToEnd(incoming);
  for (const name of ["location", "content-location", "refresh"]) {
    const value = headers[name];
    if (typeof value !== "string") continue;
    headers[name] = value.replace(ABSOLUTE_START, (whole, before: string, address: string) => {
      const target = URL.parse(address, origin.href);
      return target && isOriginAddress(target, origin, visitor) ? before + visitor.publicOrigin : whole;
    });
  }
  if (headers["content-disposition"] && headers["content-length"]) {
    // node:http re-encodes a file name that comes after Content-Length.
    delete headers["content-length"];
    headers["content-length"] = incoming["content-length"];
  }
  if (visitor.rewritesHost && headers["set-cookie"]) {
    // The browser would refuse a cookie for the origin's domain.
    headers["set-cookie"] = [headers["set-cookie"]]
      .flat()
      .map((cookie) =>
        cookie.replace(/;\s*domain=\.?([^;]*)/i, (whole, domain: string) =>
          `.${visitor.url.hostname}`.endsWith(`.${domain.trim().toLowerCase()}`) ? whole : "",
        ),
      );
  }
  return headers;
}

/** Names the fix when a permanent redirect leads back to the address that was asked for. */
export function hostMistake(
  status: number,
  sent: PlainHeaders,
  mapped: PlainHeaders,
  visitor: Visitor,
): string | undefined {
  if ((status !== 301 && status !== 308) || URL.parse(headerText(mapped.location))?.href !== visitor.url.href)
    return undefined;
  if (sent.location === mapped.location) return visitor.rewritesHost ? WANTS_PUBLIC_HOST : undefined;
  return visitor.rewritesHost ? undefined : WANTS_OWN_HOST;
}
