// A proxy in front may guard pages that the crawl, which reads the origin, was shown.
import type { IncomingHttpHeaders } from "node:http";
import type { Config } from "../../config/schema.ts";
import { createEdgeHandler } from "../../edge/handler.ts";
import { CRAWLER_AGENT } from "../../edge/headers.ts";
import type { EdgeHost, SiteState } from "../../edge/host.ts";
import { plan } from "../../edge/plan.ts";
import { isLoopback, isLoopbackAddress } from "../http/listen.ts";
import { STRANGER } from "../indexing/crawl/client.ts";
import type { LiveSite } from "../live/live-site.ts";

/** RFC 7239, 9110 and 8586, then what nginx, Envoy, IIS, Varnish, tunnels and CDNs add. */
const FORWARDING_HEADER =
  /^(forwarded|via|cdn-loop|x-(original-)?forwarded-.+|x-real-ip|x-original-(url|uri|host)|x-envoy-.+|x-arr-.+|x-varnish|cf-connecting-ip|.+-client-?ip)$/;

const FIX =
  'set "site" (or --site) to the public address, or "crawl": {"via": "origin"} if the proxy guards no page that "exclude" leaves in';
const FOR_AGENTS = `The site's index is not served through this proxy, which may guard some pages. Read pages directly. The site's owner must ${FIX}.`;

/** What is known of a request. A Fetch `Request` tells only its headers. */
interface Arrival {
  headers: IncomingHttpHeaders;
  httpVersion?: string;
  socket: { localAddress?: string };
}

/** What shows that a request came through a proxy. */
function signOfProxy({ headers, httpVersion, socket }: Arrival, { hostname }: URL): string | undefined {
  // `check` and the dashboard ask as a stranger. A proxy would add to this value, or replace it.
  const isOwnClaim = headers["user-agent"] === CRAWLER_AGENT && headers["x-forwarded-for"] === STRANGER;
  for (const name in headers)
    if (FORWARDING_HEADER.test(name) && !(isOwnClaim && name === "x-forwarded-for")) return `the header ${name}`;
  if (httpVersion === "1.0") return "HTTP/1.0";
  const isRenamed = !isLoopback(hostname) && isLoopbackAddress(socket.localAddress ?? "");
  return isRenamed ? "a public Host at a loopback address" : undefined;
}

const isSettled = ({ site, crawl, enabled }: Config) => !!site || crawl.via === "origin" || !enabled;

/** The site as one request may see it. */
const viewOf = (host: Omit<EdgeHost, "state"> & { state(): SiteState }) => ({ host, edge: createEdgeHandler(host) });
export type SiteView = ReturnType<typeof viewOf>;

/** Keeps the snapshot from requests that come through a proxy, until the owner has said where to crawl. */
export class FrontGuard {
  readonly whole: SiteView;
  /** The site as those requests see it. It is given no member that reaches the snapshot. */
  readonly #withheld: SiteView;
  readonly #site: LiveSite;
  #state: SiteState | undefined;
  #notice: string | undefined;

  constructor(site: LiveSite) {
    const { decode, readBinary, warnOnce, untagged, count } = site;
    this.#site = site;
    this.whole = viewOf(site);
    this.#withheld = viewOf({
      ...{ decode, readBinary, warnOnce, untagged, count },
      isBehindProxy: true,
      state: () => {
        if (this.#state?.plan.config !== site.config)
          this.#state = { plan: plan(site.config, undefined, { server: true, count }) };
        return this.#state;
      },
      whyNotReady: () => FOR_AGENTS,
      health: () => ({ withheld: FOR_AGENTS }),
      answerRecorder: (request, name) => site.answerRecorder?.(request, name),
      convert: (job) => site.convert(job),
      sawAnswer: (url, status, headers) => site.sawAnswer(url, status, headers),
    });
  }

  /** For the owner, once a request has gone without the snapshot. */
  get notice(): string | undefined {
    return isSettled(this.#site.config) ? undefined : this.#notice;
  }

  viewFor(req: Arrival, url: URL): SiteView {
    const sign = !isSettled(this.#site.config) && signOfProxy(req, url);
    if (sign && !this.#notice) {
      this.#notice = `Requests come through a proxy (one had ${sign}), and a crawl of the origin cannot see a password there. They get no search, no llms files and nothing else from the index until you ${FIX}.`;
      this.#site.warnOnce("proxy in front", this.#notice);
    }
    return sign ? this.#withheld : this.whole;
  }
}
