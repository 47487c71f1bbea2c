import type { IncomingMessage } from "node:http";
import proxyAddr from "proxy-addr";
import type { Config } from "../../config/schema.ts";
import { headerText } from "../../edge/headers.ts";
import { isLoopback } from "../http/listen.ts";

/** Who is asking, and for what, once the headers of trusted proxies are applied. */
export interface Visitor {
  url: URL;
  /** Where redirects should lead: `site`, or else the address that the visitor used. */
  publicOrigin: string;
  address: string;
  /** The peer is a proxy whose X-Forwarded-* headers are believed. */
  isForwarded: boolean;
  rewritesHost: boolean;
}

const HOST = /^[\w.~-]+(:\d{1,5})?$|^\[[\da-f:.]+\](:\d{1,5})?$/i;

export function rewritesHost(config: Config, origin: URL, visitedHostname: string): boolean {
  const { host } = config.proxy;
  return host === "auto" ? !isLoopback(origin.hostname) && isLoopback(visitedHostname) : host === "rewrite";
}

/** In `GET http://host/path`, the target's host takes the place of the Host header (RFC 9112, 3.2.2). */
export function toOriginForm(req: IncomingMessage): void {
  const [, host, rest = ""] = /^https?:\/\/([^/?#]*)(.*)/i.exec(req.url ?? "") ?? [];
  if (!host) return;
  req.headers.host = host;
  req.url = rest.startsWith("/") ? rest : `/${rest}`;
}

/**
 * Whether parsing turns the path into another, by a backslash or a dot segment. A proxy in front may have read it
 * differently, and so not applied the rules of that other path. Such a request goes to the origin only as it came.
 */
export const isRespelt = ({ url = "" }: IncomingMessage): boolean => /^[^?]*(\\|\/(\.|%2e){1,2}([/?#]|$))/i.test(url);

/** Returns a function that identifies a request's visitor, or gives undefined for a malformed request. */
export function visitorReader(config: Config, origin: URL): (req: IncomingMessage) => Visitor | undefined {
  const site = config.site ? new URL(config.site) : undefined;
  const { trustForwarded } = config.proxy;
  const trusts = Array.isArray(trustForwarded)
    ? proxyAddr.compile(trustForwarded)
    : (_: string, hop: number) => trustForwarded && hop === 0;

  return (req) => {
    const peer = req.socket.remoteAddress ?? "";
    const isForwarded = trusts(peer, 0);
    const forwarded = (name: string) => (isForwarded ? headerText(req.headers[name]).split(",")[0]?.trim() : "");
    const host = forwarded("x-forwarded-host") || req.headers.host || `localhost:${req.socket.localPort}`;
    const scheme = forwarded("x-forwarded-proto") || (site && host === site.host ? site.protocol.slice(0, -1) : "http");
    const path = req.method === "OPTIONS" && req.url === "*" ? "/" : req.url;
    if (!HOST.test(host) || !path?.startsWith("/")) return undefined;
    const url = URL.parse(`${/^(https|wss)$/i.test(scheme) ? "https" : "http"}://${host}${path}`);
    if (!url) return undefined;
    return {
      url,
      publicOrigin: site?.origin ?? url.origin,
      address: isForwarded ? proxyAddr(req, trusts) : peer,
      isForwarded,
      rewritesHost: rewritesHost(config, origin, url.hostname),
    };
  };
}
