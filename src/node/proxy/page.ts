import type { PlainHeaders } from "../../edge/headers.ts";
import type { Tagging } from "../../edge/inject/tagging.ts";
import type { BodySink, Outlet } from "./outlet.ts";

/** An HTML response on its way through the proxy, before we know that it gets the tag. */
export interface PendingPage {
  outlet: Outlet;
  tagging: Tagging;
  status: number;
  /** The origin's. */
  headers: PlainHeaders;
  acceptEncoding: string;
  /** Starts the response as the origin sent it, and returns where its bytes go. */
  leaveUnchanged(): BodySink;
}
