import type { Document } from "domhandler";
import type { Bridge, Health } from "../gather/bridge.ts";
import type { Clients, FetchedPage } from "../gather/page.ts";
import type { Script } from "../gather/scripts.ts";
import type { Seen } from "../seen.ts";

/** All that the rules judge. */
export interface Evidence {
  /** The address that was given, before redirects. */
  start: URL;
  page: FetchedPage;
  /** The page after its scripts, if they ran. */
  root: Document;
  scripts: Script[];
  seen: Seen;
  partial: boolean;
  bridge?: Bridge;
  health: Health;
  /** The page has tools, or tries to. */
  usesWebMcp: boolean;
  hasPolyfill: boolean;
  /** Origins known to lead to the site without passing the proxy. */
  upstreams: string[];
  clients: Clients;
}
