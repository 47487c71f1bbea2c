import type { PlainHeaders } from "../../edge/headers.ts";
import type { InjectionTarget } from "../../edge/inject/injector.ts";
import type { BodySink, Outlet } from "./outlet.ts";

/** How long headers wait for the end of the head, or for the rest of a compressed page, before streaming starts. */
export const PATIENCE_MS = 25;
/** The most of a page that is held back meanwhile. */
export const MAX_HELD_BYTES = 2 ** 20;

/** An HTML response on its way through the proxy, before we know that it gets the tag. */
export interface PendingPage {
  outlet: Outlet;
  target: InjectionTarget;
  /** Public address, without the origin. */
  path: string;
  /** The origin's. */
  headers: PlainHeaders;
  acceptEncoding: string;
  /** The headers for a page with the tag, without Content-Length. */
  injectedHeaders(): PlainHeaders;
  /** Starts the response as the origin sent it, and returns where its bytes go. */
  leaveUnchanged(reason: string): BodySink;
}
